"""A walk through every Shy Bear screen, with four, three and two long names."""

from .names import LONG_NAMES
from .touring import steps


def ask(by, of, card, hit=False):
    return {"do": "ask", "by": f"p{by}", "of": f"p{of}", "card": card, "hit": hit}


def show(by, card):
    return {"do": "reveal", "by": f"p{by}", "card": card}


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    opened, sheet, menu, log = steps(phone, host)

    # Four, under the revised rules.
    phone.become(host.start_game(LONG_NAMES[:4], "shy_bear", edition="liberation"))
    yield "four", False
    yield from sheet("layout-four", "#layout")
    yield from sheet("no-swap", "#swap")
    yield from sheet("show-revised", "#show")
    log(ask(1, 2, "honey", True))
    yield "honey", False
    log(ask(2, 4, "apple"), show(3, "acorn"), show(4, "grapes"))
    yield "grapes", False
    yield from opened("second-hand", "#look-p1")
    phone.tap("#stop")
    yield from opened("ask", "#ask-p4", "#card-apple")
    phone.tap("#hit")
    yield "dispute", False
    phone.tap("#dispute [hx-vals]")
    yield "dispute-explained", False
    phone.tap("#dispute .primary")
    yield from sheet("cannot-ask", "#ask-p2")
    log(ask(1, 3, "salmon", True))
    yield "no-hand", False
    log({"do": "recover", "by": "p2", "facing": "known"})
    yield "last-turn", False
    log(ask(3, 4, "apple"))
    yield from opened("guess", "#guess", "#card-walnut")
    phone.tap("#wrong")
    yield "must-open", False
    yield from opened("open", "#open", "#card-walnut")
    phone.tap("#opened")
    yield from sheet("menu", "#open-menu")
    yield from menu("aids")
    yield from menu("table options")
    yield from menu("end")
    yield from opened("notes-on", "#open-menu", "#menu-aids", "#menu-notes")
    phone.tap("#notes-on")
    yield "with-notes", False
    phone.open(f"{host.base}/games/1/")
    yield "notes", True
    phone.open(f"{host.base}/")
    log({"do": "guess", "by": "p1", "card": "chestnut", "right": True})
    yield "over", False
    yield from opened("review-first", "#review")
    phone.tap("#open-review").page.locator("#result").wait_for()
    yield "review", True
    phone.open(f"{host.base}/games/1/?move=8")
    yield "review-step", True

    # The longest instruction there is, with the coach beside it.
    host.start_game(LONG_NAMES[:4], "shy_bear", edition="liberation").post("coach", on="1")
    phone.become(host)
    log(ask(1, 2, "honey"), ask(2, 3, "honey"), ask(3, 4, "honey"), ask(4, 1, "apple"))
    log(ask(1, 2, "apple"), ask(2, 3, "apple"), ask(3, 4, "apple"), show(4, "chestnut"))
    yield "chestnut-for-four", False
    log({"do": "end"})
    yield "nobody-won", False

    # Coached, with the private notebook.
    host.start_game(LONG_NAMES[:3], "shy_bear", edition="liberation").post("coach", on="1")
    phone.become(host)
    yield "coached-deal", False
    yield from opened("handicap", "#open-menu", "#menu-aids", "#menu-handicap")
    yield from opened("notebook", "#grant-p1", "#notebook")
    phone.taps_for("#mark-salmon", "#mark-insect", "#sheet [data-close]")
    log(ask(1, 2, "honey", True))
    yield "coached-honey", False
    log(ask(2, 3, "acorn"), ask(3, 1, "walnut"), {"do": "swap", "by": "p1", "place": {"table": 1}})
    yield "coached-swap", False
    yield from sheet("notebook-refusal", "#notebook", "#mark-honey")
    log({"do": "recover", "by": "p2", "facing": "known"}, ask(3, 2, "salmon", True))
    yield from sheet("notebook-clash", "#notebook")

    # Three, under the original rules.
    phone.become(host.start_game(LONG_NAMES[4:7], "shy_bear", questions_reach="hand_and_known"))
    yield "three", False
    yield from sheet("show-original", "#show")
    log(ask(1, 2, "honey"))
    yield from sheet("ask-upright", "#ask-p1")
    log(show(2, "insect"))
    yield "insect", False
    yield from sheet("second-place", "#look-spare-1")

    # Two, who hold three cards each.
    host.make_table("shy_bear", LONG_NAMES[7]).post("people", name=LONG_NAMES[8])
    phone.become(host)
    yield "lobby", False
    yield from sheet("settings", "#settings", "#edition-liberation")
    phone.tap("#start")
    yield "two", False
    yield from sheet("layout-two", "#layout")
    yield from sheet("no-recovery", "#recover")
    log(ask(1, 2, "honey"), ask(2, 1, "apple"))
    yield "both-facings", False
    yield from sheet("swap", "#swap")
    log(ask(1, 2, "walnut"), show(2, "chestnut"))
    yield "must-pass", False
    yield from opened("pass", "#pass", "#pass-p1-known", "#pass-p2-unknown")
    phone.tap("#passed")
    yield "chestnut", False
    phone.taps_for("#open-menu", "#menu-aids", "#menu-notes", "#notes-on")
    log({"do": "end"})
    phone.tap("#to-lobby").page.locator("#lobby").wait_for()
    yield "lobby-again", False
