"""A puzzle's pages. The turn is among the wordiest that are dealt."""


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    phone.open("/puzzles")
    yield "menu", True
    phone.open("/puzzles/3/4")
    yield "deal", False
    phone.open("/puzzles/3/71?turn=7")
    yield "turn", False
    phone.open("/puzzles/3/3?turn=99")
    yield "question", True
    phone.tap("#answer-honey").page.locator("#verdict").wait_for()
    yield "answer", True
