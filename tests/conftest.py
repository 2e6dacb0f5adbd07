import os

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.support.device import Device
from tests.support.phone import BROWSER_FLAGS, Phone, find_browser
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def unavailable(reason):
    """Skip for want of a program, except in CI, which must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Shared by a file's tests, each of which makes its own table."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops the server or needs an empty database."""
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def device(server):
    made = []

    def make(lang="en", at=server):
        made.append(Device(at.url, lang))
        return made[-1]

    yield make
    for each in made:
        each.http.close()


@pytest.fixture(scope="session")
def browser():
    if (path := find_browser()) is None:
        unavailable("No browser found. Install Chrome, Chromium or Edge, or set KUMAKUKU_BROWSER to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def phone(browser, server):
    made = []

    def make(lang="en", url=server.public_url, **options):
        made.append(Phone(browser, url, lang, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []
