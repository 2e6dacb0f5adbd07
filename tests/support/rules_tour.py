"""A walk through the rulebook: its pages, and its sheets over both games' tables."""

from .names import LONG_NAMES

ANOTHER_SHEET = "(left) => ![null, left].includes(document.querySelector('#sheet[open] #sheet-body > *'))"


def ask(phone, question):
    with phone.page.expect_response(lambda response: "q=" in response.url):
        phone.page.fill("#question", question)
    phone.page.locator("#answers > *").first.wait_for()


def in_sheet(phone, *taps):
    """Tap through sheets, waiting for each to arrive."""
    for tap in taps:
        # A screenshot leaves a style attribute on each field, which the page would refuse on going back.
        phone.page.evaluate("document.querySelectorAll('input').forEach((field) => field.removeAttribute('style'))")
        left = phone.page.evaluate_handle("document.querySelector('#sheet[open] #sheet-body > *')")
        phone.taps_for(tap)
        phone.page.wait_for_function(ANOTHER_SHEET, arg=left)


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    phone.open("/rules")
    yield "rules", True
    ask(phone, "親が山から猫ひいたらどうなんの")
    yield "answered", True
    for name, path in {
        "not-covered": "?q=what+is+the+weather+tomorrow",
        "either": "?q=who+goes+first",
        "ruling": "/kuku.cat.deck",
        "alternatives": "/bear.grapes",
        "errata": "/bear.errata",
        "card": "/kuku21/cards/cat",
        "how-to-play": "/shy_bear/how-to-play",
        "what-if-kuku21": "/kuku21/what-if?mine=ceremony&card=cat",
        "what-if-shy-bear": "/shy_bear/what-if?card=chestnut",
    }.items():
        phone.open(f"/rules{path}")
        yield name, True

    host.start_game(LONG_NAMES)
    host.play({"do": "start_set"})
    phone.become(host)
    for name, taps in {
        "help": ["#open-help"],
        "sheet-card": [".glance [href*='/house']"],
        "sheet-ruling": ["#sheet [href*='kuku.through.deck']"],
        "more": ["#to-help", "#to-help", "#more-help"],
        "mishap": ["#mishap"],
        "sheet-what-if": ["#to-help", ".tools [href*='what-if']"],
        "cat-asker": ["#to-help", "#whom-cat"],
        "cat-swaps": ["#link-p7", "#link-p5"],
    }.items():
        in_sheet(phone, *taps)
        yield name, False

    host.start_game(LONG_NAMES[:3], "shy_bear")
    host.play({"do": "ask", "by": "p1", "of": "p2", "card": "honey", "hit": True})
    phone.become(host)
    in_sheet(phone, "#open-help")
    yield "help-shy-bear", False
    in_sheet(phone, ".glance [href*='/acorn']")
    yield "sheet-acorn", False
    in_sheet(phone, "#sheet [href*='bear.acorn?']", ".setting a")
    yield "options-fixed", False
    phone.tap("#sheet [data-close]")
    in_sheet(phone, "#open-help")
    phone.tap("#question")
    yield "sheet-offered", False
    for name, question in {
        "answered": "does the bug trigger if it gets hit",
        "app-help": "how do i change my name",
        "about-the-table": "who is still in",
    }.items():
        ask(phone, question)
        yield f"sheet-{name}", False
