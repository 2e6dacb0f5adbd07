"""Moves in the record format, in a few words each."""


def miss(by, of, card):
    return {"do": "ask", "by": by, "of": of, "card": card, "hit": False}


def hit(by, of, card):
    return miss(by, of, card) | {"hit": True}


def reveal(by, card):
    return {"do": "reveal", "by": by, "card": card}


def swap(by, card=None, **place):
    return {"do": "swap", "by": by, "place": place, "card": card}


def recover(by, facing="known"):
    return {"do": "recover", "by": by, "facing": facing}


def wrong(by, card):
    return {"do": "guess", "by": by, "card": card, "right": False}


def right(by, card):
    return wrong(by, card) | {"right": True}


def look(by, **at):
    return {"do": "look", "by": by, **at}


def opened(by, *cards):
    return {"do": "open", "by": by, "cards": cards}
