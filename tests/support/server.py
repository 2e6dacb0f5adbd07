"""The real server, in a process of its own, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time

import httpx

# Browsers map this name to loopback. Unlike localhost it is an insecure origin, as a LAN address is.
NAME = "kumakuku.test"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port, process):
    """Until `process` listens there, or has ended."""
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)


class Server:
    transport = None  # A real socket.

    def __init__(self, folder, *flags, command=(sys.executable, "-m", "companion"), public_url=None):
        self.data = folder / "data"
        self.output = folder / "output.txt"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.public_url = public_url or f"http://{NAME}:{self.port}"
        self.command = [*command, "serve", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        self.command += ["--public-url", self.public_url, "--no-browser", *flags]
        self.process = None

    def start(self, **popen):
        with self.output.open("a") as output:
            env = os.environ | {"LC_ALL": "C.UTF-8"}
            self.process = subprocess.Popen(self.command, stdout=output, stderr=output, env=env, **popen)
        deadline = time.monotonic() + 60
        with httpx.Client(trust_env=False, verify=False) as client:
            while time.monotonic() < deadline and self.process.poll() is None:
                try:
                    client.get(f"{self.url}/healthz").raise_for_status()
                    return self
                except httpx.TransportError:
                    time.sleep(0.03)
        self.kill()
        raise AssertionError(f"the server did not start:\n{self.printed}")

    @property
    def printed(self):
        return self.output.read_text(encoding="utf-8", errors="replace")

    @property
    def owner_path(self):
        return re.search(r"/owner/\S+", (self.data / "owner-link").read_text())[0]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)
            try:
                self.process.wait(10)
            finally:
                self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.printed, self.printed
