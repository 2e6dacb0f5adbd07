"""Family play on one phone."""

from .names import LONG_NAMES
from .shy_bear_tour import ask
from .touring import steps


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    opened, sheet, _, log = steps(phone, host)
    phone.become(host.make_table("shy_bear", ", ".join(LONG_NAMES[:4])))
    yield from opened("choice", "#family")
    phone.taps_for("#child-p2", "#family-on")
    phone.page.locator("#settings", has_text=LONG_NAMES[1][:3]).wait_for()
    yield "lobby", False
    phone.at_rest().tap("#start")
    yield "dealing-four", False

    host.make_table("shy_bear", ", ".join(LONG_NAMES[:2])).post("family", child="p2")
    host.post("start")
    phone.become(host)
    yield "dealing-two", False
    yield from opened("notebook", "#notebook")
    yield from sheet("marked", "#mark-salmon", "#mark-insect")
    log(ask(1, 2, "honey"))
    yield from sheet("before-a-guess", "#guess")
