"""A bad network between a phone and the test's own server, both on loopback."""

import socket
import threading
from contextlib import suppress


class Relay:
    """Set `silent` to swallow everything without hanging up, or `lose_answers` to cut off that many posts' answers."""

    def __init__(self, port):
        self.target = ("127.0.0.1", port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.silent = False
        self.lose_answers = 0
        self.posts = 0
        self.sockets = [self.listener]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self.listener.accept()
                server = socket.create_connection(self.target)
                self.sockets += [phone, server]
                link = {"dead": False, "posting": False}
                for ends in ((phone, server, True), (server, phone, False)):
                    threading.Thread(target=self._carry, args=(*ends, link), daemon=True).start()

    def _carry(self, source, sink, upstream, link):
        with suppress(OSError):
            while data := source.recv(65536):
                # A connection that has lost bytes stays dead, as after a change of network.
                link["dead"] |= self.silent
                if upstream and data.startswith((b"POST", b"GET")):
                    link["posting"] = data.startswith(b"POST")
                    self.posts += link["posting"]
                if not upstream and link["posting"] and self.lose_answers:
                    self.lose_answers -= 1
                    break
                if not link["dead"]:
                    sink.sendall(data)
        if not link["dead"]:
            _hang_up([source, sink])

    def close(self):
        _hang_up(self.sockets)
        for each in self.sockets:
            each.close()


def _hang_up(sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
