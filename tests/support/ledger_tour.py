"""A walk through the ledger, putting things right, the review and sharing, with twelve long names."""

import re
from urllib.parse import urlencode

from .device import CUT_NAME, text_of
from .names import LONG_NAMES

START = {"do": "start_set"}


def outs(*numbers):
    return {"do": "outs", "who": [f"p{n}" for n in numbers]}


class Preview:
    def __init__(self, device, page, **query):
        self.device, self.path = device, f"games/1/{page}?{urlencode({'preview': 1, **query}, doseq=True)}"
        self.answer = device.get(self.path)
        self.text = text_of(self.answer.text)
        self.form = dict(re.findall(r'name="(version|id)" value="([^"]+)"', self.answer.text))

    def apply(self, **answer):
        return self.device.submit(self.path, **self.form, **answer)


def news(device):
    news = re.search(r'id="news".*?(?=<form|class="controls)', device.look(), re.DOTALL)[0]
    news = re.sub(CUT_NAME, r"\1", news)
    return text_of(re.sub(r"</?span[^>]*>", "", " ".join(re.findall(r"<p[ >].*?</p>", news))))


def moves(device):
    return device.get("games/1/record.json").json()["moves"]


def tap(device, *buttons):
    device.look()
    for button in buttons:
        assert device.post("log", **{button: device.version}).status_code == 200


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""

    def follow(selector, lands_on):
        phone.tap(selector).page.locator(lands_on).first.wait_for()

    host.start_game(LONG_NAMES, chips="99")
    quick_set = [{"do": "start_set"}, outs(2), outs(3), outs(4), outs(*range(2, 13))]
    for _ in range(7):
        assert host.log(*quick_set).status_code == 200
    correction = {"do": "adjust", "from": "p1", "to": "p5", "chips": 2, "note": "おつりの間違い"}
    host.play({"do": "start_set"}, {"do": "ceremony", "by": "p2"}, outs(3, 4), correction, outs(5), outs(6))
    host.play(outs(7, 8), outs(9))
    phone.become(host).open(f"{host.base}/games/1/ledger")
    phone.tap("summary")
    yield "ledger-unfolded", True
    follow("#round-4 a", "#choose")
    yield "amend", True
    phone.tap("#out-p9")
    follow("#choose button", ".problem")
    yield "amend-misfit", True
    phone.taps_for("#out-p9", "#out-p7", "#out-p10", "#ceremony-p1")
    follow("#choose button", "#apply")
    yield "amend-preview", True
    follow("#moved-no", "#news")
    yield "amended", False
    phone.taps_for("#open-menu", "#menu-fix")
    follow("#sheet a[href$='/recount']", "#choose")
    phone.page.fill("#count-pot", "0")
    follow("#choose button", ".problem")
    yield "recount-total-off", True
    ledger_has = [int(n) for n in phone.page.locator(".tally td:nth-child(2)").all_inner_texts()]
    phone.page.fill("#count-p2", str(ledger_has[1] + ledger_has[12]))
    follow("#choose button", "#apply")
    yield "recount-preview", True
    follow("#apply button", "#news")
    phone.open(f"{host.base}/games/1/amend/8/1?preview=1&out=p3&out=p4&ceremony=p2&ceremony=p5")
    yield "amend-after-recount", True
    host.play(outs(1, 2, 3))
    tap(host, *["undo"] * 8)
    phone.open(f"{host.base}/")
    yield "many-undone", False
    host.play(outs(1))
    phone.open(f"{host.base}/")
    yield "move-after-undos", False
    host.play({"do": "end"})
    phone.open(f"{host.base}/games/1/")
    follow("#accounts summary", ".account")
    yield "review-accounts", True
    follow("#share", "#picture")
    yield "share", True
