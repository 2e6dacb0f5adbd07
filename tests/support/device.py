"""A phone without a browser: it sends what the pages send, over a socket or in this process."""

import html
import json
import re
import secrets
from contextlib import contextmanager
from itertools import chain, pairwise

import httpx

CUT_NAME = r'<span data-short="([^"]*)"[^>]*></span><span class="unseen">[^<]*</span>'


def text_of(markup):
    """What a reader sees, without furigana."""
    markup = re.sub(CUT_NAME, r"\1", markup)
    markup = re.sub(r"<rt>.*?</rt>|</?(?:ruby|nobr|wbr)>|</?bdi[^>]*>|[\u2068\u2069]", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def seen_in(markup):
    """What a view or a sheet would send back as `seen`. A Device sends it only when told to."""
    return re.search(r'(?:data-seen|name="seen" value)="([\w.]+)"', markup)[1]


def version_in(markup):
    return re.search(r'data-version="([\d.]+)"', markup)[1]


def unwrapped(markup):
    """With each tag on one line, however the formatter has wrapped its attributes."""
    return re.sub(r"<[^<>]*>", lambda tag: re.sub(r"\s*\n\s*", " ", tag[0]).replace(" >", ">"), markup)


class _Answer(httpx.Response):
    """`content` is what was sent, and `text` is what to match."""

    @property
    def text(self):
        return unwrapped(super().text) if "html" in self.headers.get("Content-Type", "") else super().text


class Device:
    def __init__(self, url, lang="en", transport=None, root=""):
        self.root = root  # The path that the app lives under.
        headers = {"Accept-Language": lang}
        self.http = httpx.Client(
            base_url=url, headers=headers, trust_env=False, verify=False, timeout=30, transport=transport
        )
        self.http.event_hooks["response"].append(lambda answer: setattr(answer, "__class__", _Answer))
        self.version = None  # What is on its screen.
        self.become({}, None)

    def become(self, cookies, base):
        self.http.cookies = cookies
        self.token = re.search(r'name="token" value="(\w+)"', self.get("/").text)[1]
        self.base = base  # The table's path, once at one.

    def get(self, path, **params):
        return self.http.get(self.path(path), params=params or None)

    def path(self, path):
        return self.root + path.removeprefix(self.root) if path.startswith("/") else f"{self.base}/{path}"

    def submit(self, path, files=None, **fields):
        """A plain form."""
        return self.http.post(self.path(path), data={"token": self.token, **fields}, files=files)

    def post(self, path, **fields):
        """A post by htmx."""
        fields = {"token": self.token, "id": secrets.token_hex(8), "version": self.version or "0.0", **fields}
        answer = self.http.post(self.path(path), data=fields, headers={"HX-Request": "true"})
        if "X-View" in answer.headers:
            self.version = version_in(answer.text)
        return answer

    def log(self, *moves, **fields):
        return self.post("log", moves=json.dumps(moves), **fields)

    def play(self, *moves):
        """Log each move on the table as it now is, and insist that it is accepted."""
        self.look()
        for move in moves:
            answer = self.log(move)
            assert answer.status_code == 200, text_of(answer.text)

    def look(self):
        page = self.get("")
        assert page.status_code == 200, text_of(page.text)
        self.version = version_in(page.text)
        return page.text

    def code(self):
        return re.search(r'class="code"[^>]*>(\w+)<', self.get("sheet/qr").text)[1]

    def chips(self):
        page = re.sub(CUT_NAME, r"\1", self.look())
        seats = re.findall(r'data-chips="(\d+)".*?class="name"[^>]*>([^<]*)<', page, re.S)
        return {html.unescape(name): int(n) for n, name in seats}

    def make_table(self, game="kuku21", name=""):
        self.base = self.submit("/tables", game=game, name=name).headers["Location"].rstrip("/")
        self.version = None
        return self

    def start_game(self, names, game="kuku21", real_chips=True, **options):
        """Make a table and start. The people's ids are p1, p2… and p1, this device, deals or goes first."""
        self.make_table(game, names[0])
        for name in names[1:]:
            assert self.post("people", name=name).status_code == 200
        assert self.post("plan", **options).status_code == 200
        if game == "kuku21" and real_chips:
            assert self.post("chips", kind="real").status_code == 200
        assert self.post("start").status_code == 200
        return self

    def watch(self, code):
        self.base = self.get(f"/j/{code}").headers["Location"].rpartition("/")[0]
        return self

    def sit(self, code, name):
        answer = self.watch(code).submit("seat", name=name)
        if listed := re.search(r'id="that-is-me"[^>]*value="(\w+)"', answer.text):
            answer = self.submit("seat", person=listed[1])
        assert answer.status_code == 303, text_of(answer.text)
        self.look()
        return self

    @contextmanager
    def stream(self, **params):
        """The views that the server sends, one at a time, until it ends the stream."""
        with self.http.stream("GET", self.path("live"), params=params) as answer:
            assert answer.status_code == 200
            yield _views(answer.iter_lines())


def _views(lines):
    pings = 0
    for before, line in pairwise(chain([""], lines)):
        if line.startswith("data: ") and before != "event: ping":
            pings = 0
            yield unwrapped(line.removeprefix("data: "))
        pings += line == "event: ping"
        assert pings < 10, "the stream sent nothing but pings"
