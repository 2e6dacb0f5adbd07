"""A walk through every Kuku21 screen, with twelve long names."""

from .names import LONG_NAMES
from .touring import steps

MENU = (
    "fix, fix rounds, fix adjust, fix overrule, seats, seats join, seats leave, seats reseat, seats dealer, "
    "records, table, table options, table host, language, end"
)


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    _, sheet, menu, log = steps(phone, host)

    phone.open("/")
    yield "home", True
    host.make_table("kuku21", LONG_NAMES[0])
    for name in LONG_NAMES[1:]:
        host.post("people", name=name)
    phone.open(f"/j/{host.code()}")
    yield "seat", True
    phone.become(host)
    yield "lobby", False
    yield from sheet("people", "#add")
    yield from sheet("settings", "#settings")
    for name, button in {"order": "#seats", "first": "#first", "plan": "#setup"}.items():
        yield from sheet(name, "#settings", button)
    yield from sheet("person", "#person-p2")
    yield from sheet("remove", "#person-p2", "#ask-to-remove")
    phone.tap("#start")
    yield "between-sets", False
    phone.tap("#start-set")
    yield "results", False
    phone.taps_for("#pick-p2", "#pick-p3")
    yield "picked", False
    phone.tap("#outs")
    yield "after-round", False
    yield from sheet("qr", "#open-qr")
    yield from sheet("ceremony", "#ceremony")
    yield from sheet("menu", "#open-menu")
    for way in MENU.split(", "):
        yield from menu(way)
    phone.tap("#logging")
    yield "turn", False
    yield from sheet("answer", "#effect")
    phone.tap("#swap")
    yield from sheet("jester", "#jester")
    yield from sheet("ceremony-in-turns", "#ceremony")
    phone.taps_for("#swap", "#effect", ("#sheet button", "18"))
    yield "cat", False
    phone.taps_for("#owl", ("#sheet button", LONG_NAMES[5]))
    phone.page.locator("#notice[open]").wait_for()
    yield "contradiction", False
    phone.tap("#notice .primary").tap("#sheet [data-close]")
    log(*({"do": "stay", "by": f"p{n}"} for n in (6, 7, 8, 9, 10, 11, 12, 1)))
    yield from sheet("deck", "#effect")
    phone.tap("#swap")
    yield "showdown", False
    yield from sheet("numbers", "#numbers")
    log({"do": "outs", "who": ["p1"]}, {"do": "outs", "who": ["p1"]}, {"do": "outs", "who": ["p4", "p7"]})
    yield "dropped", False
    log({"do": "leave", "who": "p1"})
    yield "left", False
    yield from sheet("rejoin", "#deal-me-in")
    phone.tap("#undo")
    yield "undone", False
    host.post("coach", on="1")
    log({"do": "outs", "who": ["p2", "p3", "p5", "p6", "p8", "p9", "p10", "p11", "p12"]})
    yield "set-won", False
    log({"do": "start_set"}, {"do": "ask", "by": "p7"}, *({"do": "through", "by": p} for p in ("p8", "p9")))
    yield "coached-through", False
    log({"do": "end"})
    yield "over", False
    phone.open(f"{host.base}/games/1/ledger")
    yield "ledger", True
    phone.open(f"{host.base}/host/delete")
    yield "delete", True
    phone.open("/t/nowhere/")
    yield "message", True
