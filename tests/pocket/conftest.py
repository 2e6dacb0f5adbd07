import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from tests.conftest import unavailable
from tests.support.pocket import FileHost, PocketPhone


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once for the whole run. xdist's workers each have a folder inside the run's."""
    if not shutil.which("npm"):
        unavailable("Building the pocket edition needs npm.")
    ours = tmp_path_factory.getbasetemp()
    folder = (ours.parent if "PYTEST_XDIST_WORKER" in os.environ else ours) / "pocket-site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            subprocess.run([sys.executable, "-m", "companion", "pocket", folder], check=True)
    return folder


@pytest.fixture
def host(site):
    running = FileHost(site).start()
    yield running
    running.stop()


@pytest.fixture
def new_phone(browser, host, tmp_path):
    """One that has not yet been to the site."""
    phone = PocketPhone(browser.browser_type, tmp_path / "profile", host.url)
    yield phone
    phone.close()
    assert phone.errors == []


@pytest.fixture
def offline(new_phone, host):
    """One that has, and then the host has gone."""
    new_phone.open()
    host.stop()
    return new_phone
