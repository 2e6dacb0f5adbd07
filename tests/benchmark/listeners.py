"""A table of phones on raw sockets, so that the timing is the server's and not a client library's."""

import asyncio
import json
import re
import time
from itertools import count
from urllib.parse import urlencode

_VERSION = re.compile(rb'data-version="1\.(\d+)"')
_post_ids = count()


class Listener(asyncio.Protocol):
    def __init__(self, on_view):
        self.on_view = on_view
        self.buffer = b""

    def data_received(self, data):
        *events, self.buffer = (self.buffer + data).split(b"\n\n")
        for event in events:
            if found := _VERSION.search(event):
                self.on_view(int(found[1]), len(event) - event.index(b"data: ") + 2)


class Phones:
    """`credentials` is each phone's cookie header and token."""

    def __init__(self, port, base, credentials):
        self.port, self.base, self.credentials = port, base, credentials
        self.version = 0
        self.largest_view = 0
        self.heard = 0
        self.all_heard = None
        self.streams = []
        self.reader = self.writer = None

    async def connect(self):
        loop = asyncio.get_running_loop()
        self.all_heard = loop.create_future()
        for cookie, _ in self.credentials:
            stream, _ = await loop.create_connection(lambda: Listener(self.on_view), "127.0.0.1", self.port)
            head = f"GET {self.base}/live HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Language: ja\r\nCookie: {cookie}"
            stream.write(f"{head}\r\n\r\n".encode())
            self.streams.append(stream)
        await asyncio.wait_for(self.all_heard, 30)
        return self

    def on_view(self, version, size):
        self.largest_view = max(self.largest_view, size)
        self.heard += version == self.version
        if self.heard == len(self.credentials) and not self.all_heard.done():
            self.all_heard.set_result(time.perf_counter())

    async def post(self, moves=None):
        """Seconds from sending `moves`, or an undo, until the last phone has the new view."""
        if self.reader is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        # One phone logs a game, so that a repeated result is not queried as a second phone's.
        cookie, token = self.credentials[0]
        fields = {"moves": json.dumps(moves)} if moves else {"undo": "1"}
        body = urlencode({"token": token, "id": next(_post_ids), "version": f"1.{self.version}", **fields})
        head = f"POST {self.base}/log HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\nHX-Request: true\r\n"
        head += "Origin: http://127.0.0.1\r\nAccept-Language: ja,en-US;q=0.9,en;q=0.8\r\n"
        head += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
        self.version, self.heard, self.all_heard = self.version + 1, 0, asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        self.writer.write((head + body).encode())
        answer = await self.reader.readuntil(b"\r\n\r\n")
        text = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", answer)[1]))
        assert answer.startswith(b"HTTP/1.1 200"), (answer, text)
        return await asyncio.wait_for(self.all_heard, 10) - began

    def close(self):
        for each in filter(None, (*self.streams, self.writer)):
            each.close()
