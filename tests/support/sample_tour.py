"""Try it, in each game, as its guide leads."""

MOVES = {
    "kuku21": ["#p4", "#outs"],
    "shy_bear": ["#ask-p1", "#sheet label:has([value=honey])", "#sheet [value=miss]"],
}


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    for game, taps in MOVES.items():
        phone.open("/try")
        if game == "kuku21":
            yield "choose", True
        phone.tap(f"#try-{game}").page.locator("#sample.log").wait_for()
        yield f"{game}-log", False
        phone.at_rest().taps_for(*taps)
        phone.page.locator("#sample.logged").wait_for()
        yield f"{game}-logged", False
        phone.tap("#undo").page.locator("#sample.ask").wait_for()
        yield f"{game}-ask", False
        phone.tap("#sample-question").page.locator("#sheet .verdict").wait_for()
        phone.tap("#sheet [data-close]").page.locator("#real-table").wait_for()
        yield f"{game}-done", False
