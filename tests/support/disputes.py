"""A Shy Bear table with an entry that no cards could fit."""


def ask(by, of, card, hit=False):
    return {"do": "ask", "by": f"p{by}", "of": f"p{of}", "card": card, "hit": hit}


# Ben said on move 1 that he had no Honey.
HIT_AFTER_ALL = ask(1, 2, "honey", hit=True)


def disputed_table(ana, notes=False):
    ana.start_game(["Ana", "Ben", "Cho"], "shy_bear")
    ana.play(ask(1, 2, "honey"), ask(2, 3, "apple"), ask(3, 1, "grapes"))
    if notes:
        ana.post("notes", notes="on")
    assert ana.log(HIT_AFTER_ALL).status_code == 409
    return ana
