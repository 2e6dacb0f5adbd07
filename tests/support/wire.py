"""Posting for a Device with little work on this side, for tests that post thousands of times."""

from http.client import HTTPConnection
from urllib.parse import urlencode


class Wire:
    def __init__(self, port, device):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.device = device
        self.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in device.http.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
        }

    def post(self, version, post_id, **fields):
        body = urlencode({"token": self.device.token, "id": post_id, "version": version, **fields}).encode()
        self.connection.request("POST", self.device.path("log"), body, self.headers)
        answer = self.connection.getresponse()
        return answer.status, answer.read()
