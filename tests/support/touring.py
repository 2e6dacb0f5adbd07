"""The steps that both games' tours take. Those that show a screen yield its name, as a tour does."""


def steps(phone, host):
    def opened(name, *taps):
        phone.taps_for(*taps)
        phone.page.locator("#sheet[open]").wait_for()
        phone.page.wait_for_function("() => !document.querySelector('.htmx-request')")
        yield name, False

    def sheet(name, *taps):
        yield from opened(name, *taps)
        phone.tap("#sheet [data-close]")

    def menu(way):
        """Such as "fix adjust"."""
        yield from sheet(way.replace(" ", "-"), "#open-menu", *(f"#menu-{name}" for name in way.split()))

    def log(*moves):
        host.play(*moves)
        phone.page.locator(f"#view[data-version='{host.version}']").wait_for()

    return opened, sheet, menu, log
