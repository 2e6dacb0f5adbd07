"""Every step of both walkthroughs, at a table, and one as a page of its own."""

from companion.screens import screens
from companion.web.routes.walkthrough import walkthrough_steps


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    for game in screens():
        phone.become(host.make_table(game, "Aki"))
        for step in range(1, walkthrough_steps(game) + 1):
            host.post("walkthrough", at=step - 1, to=step)
            phone.page.locator(f"#step-{step}").wait_for()
            phone.page.wait_for_function("[...document.querySelectorAll('link[rel=stylesheet]')].every((l) => l.sheet)")
            yield f"{game}-{step}", False
    phone.open("/rules/kuku21/walkthrough?step=3")
    yield "alone", True
