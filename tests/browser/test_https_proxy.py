"""Behind nginx with TLS, set up exactly as docs/cafe.md says."""

import re
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.conftest import unavailable
from tests.support.server import NAME, Server, free_port, wait_for_port

COUNT_WAKE_LOCKS = """window.wakeLocks = [];
navigator.wakeLock.request = async (kind) => (wakeLocks.push(kind), { released: false });"""


# The app's path, and how the manual's block is changed to serve it there.
SET_UPS = {
    "at the root": ("", {}),
    "path kept": ("/cards", {"location / ": "location /cards/ "}),
    "path stripped": ("/cards", {"location / ": "location /cards/ ", "8021;": "8021/;"}),
}


@pytest.fixture(params=SET_UPS)
def proxied(tmp_path, request):
    path, changes = SET_UPS[request.param]
    if not (shutil.which("nginx") and shutil.which("openssl")):
        unavailable("This test needs nginx and openssl.")
    port = free_port()
    server = Server(tmp_path, "--trust-proxy", "127.0.0.1", public_url=f"https://{NAME}:{port}{path}")
    certify = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    manual = (request.config.rootpath / "docs" / "cafe.md").read_text(encoding="utf-8")
    block = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    for documented, here in changes.items():
        assert documented in block
        block = block.replace(documented, here)
    on_loopback = {
        ":8021": f":{server.port}",
        "listen 80;": "",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/cards.example": str(tmp_path),
    }
    for documented, here in on_loopback.items():
        assert documented in block
        block = block.replace(documented, here)
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config = tmp_path / "nginx.conf"
    logs = f"access_log {tmp_path}/access.log;"
    config.write_text(f"daemon off; master_process off; pid pid; events {{}} http {{ {logs} {folders} {block} }}")
    command = ["nginx", "-p", tmp_path, "-e", "stderr", "-c", config]
    assert "deprecated" not in subprocess.run([*command, "-t"], check=True, capture_output=True, text=True).stderr
    with server, subprocess.Popen(command) as nginx:
        wait_for_port(port, nginx)
        yield server
        nginx.terminate()
    assert (tmp_path / "access.log").read_text() == ""


def test_streams_flow_cookies_are_secure_and_the_screen_stays_awake(proxied, phone, device):
    host = device(at=proxied).start_game(["Aki", "Ben"])
    mine = phone(url=proxied.public_url, ignore_https_errors=True)
    failed = []
    mine.page.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
    mine.page.add_init_script(COUNT_WAKE_LOCKS)
    mine.open(f"/j/{host.code()}").taps_for(("[name=person]", "Ben"), "#start-set")
    host.play({"do": "outs", "who": ["p2"]})
    mine.sees("Ben is out")
    path = urlsplit(proxied.public_url).path or "/"
    assert [(cookie["secure"], cookie["path"]) for cookie in mine.context.cookies()] == [(True, path)]
    assert mine.page.evaluate("wakeLocks") == ["screen"]
    assert mine.tap("#open-qr").scan() == f"{proxied.public_url}/j/{host.code()}?openExternalBrowser=1"
    assert failed == []
    assert host.get("/healthz").text == "ok\n"
