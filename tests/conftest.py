import os
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from hypothesis import settings

from tests.support.device import Device
from tests.support.in_process import InProcess
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Too slow for every run. Each is a folder of tests/, and joins in when its flag is given or it is named.
EXTRAS = {
    "browser": "play in real browsers",
    "walk": "the layout and accessibility of every screen",
    "soak": "the server as a process, with crowds, kills and restores",
    "pocket": "build the pocket edition, and play in it",
}


def pytest_addoption(parser):
    for name, what in {**EXTRAS, "all": "everything that CI runs"}.items():
        parser.addoption(f"--{name}", action="store_true", help=f"add {what}")


def pytest_ignore_collect(collection_path, config):
    name = collection_path.name
    if name in EXTRAS and collection_path.parent.name == "tests":
        return not (config.getoption(name) or config.getoption("all")) or None
    return None


def unavailable(reason):
    """Skip for want of a program, except in CI, which must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """Shared by a file's tests, each of which makes its own table. It runs in this process, except for the extras."""
    if request.path.parent.name in EXTRAS:
        yield request.getfixturevalue("real_server")
        return
    with closing(InProcess(tmp_path_factory.mktemp("app"))) as app:
        yield app


@pytest.fixture
def own_app(tmp_path):
    """The same, for a test that restarts it or needs an empty database."""
    with closing(InProcess(tmp_path)) as app:
        yield app


@pytest.fixture(scope="session")
def real_server(tmp_path_factory):
    """One for all of the extras, since each new one has every template to compile."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """A process of its own, for a test that signals it or needs its sockets."""
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def device(server):
    made = []

    def make(lang="en", at=server):
        made.append(Device(at.url, lang, at.transport, urlsplit(at.public_url).path))
        return made[-1]

    yield make
    for each in made:
        each.http.close()


@pytest.fixture(scope="session")
def browser():
    # Imported here, so that the other tests run without Playwright.
    from playwright.sync_api import sync_playwright

    from tests.support.phone import BROWSER_FLAGS, find_browser

    if (path := find_browser()) is None:
        unavailable("No browser found. Install Chrome, Chromium or Edge, or set KUMAKUKU_BROWSER to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def phone(browser, server):
    from tests.support.phone import Phone

    made = []

    def make(lang="en", url=server.public_url, **options):
        made.append(Phone(browser, url, lang, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []
