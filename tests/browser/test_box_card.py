"""The card for a game's box, from the printer to a table."""

import shutil
import subprocess

import zxingcpp
from PIL import Image

from tests.conftest import unavailable

# Each game, language and paper is in two of them. The figure is the page's width in millimetres.
SHEETS = [
    ("kuku21", "en", "postcard", 100),
    ("kuku21", "ja", "a4", 210),
    ("shy_bear", "ja", "postcard", 100),
    ("shy_bear", "en", "a4", 210),
]


def test_each_sheet_is_one_page_whose_qr_code_starts_a_table(server, phone, tmp_path):
    if not shutil.which("pdftoppm"):
        unavailable("This test needs pdftoppm, from poppler-utils.")
    owner = phone(dark=True).open(server.owner_path).open("/owner").tap("#box-card").tap("summary")
    owner.page.fill("[name=chips]", "20")
    owner.tap("#save").sees("Saved.")
    assert owner.page.input_value("[name=chips]") == "20"
    links = {}
    for game, lang, paper, width in SHEETS:
        owner.open(f"/language/{lang}").open(f"/owner/card?game={game}&paper={paper}")
        owner.page.pdf(path=(pdf := tmp_path / f"{game}-{paper}.pdf"), prefer_css_page_size=True)
        subprocess.run(["pdftoppm", "-r", "127", "-png", pdf, pdf.with_suffix("")], check=True)
        (page,) = tmp_path.glob(f"{pdf.stem}-*.png")
        with Image.open(page) as picture:
            assert abs(picture.width / 5 - width) < 1
            (code,) = zxingcpp.read_barcodes(picture)
        assert links.setdefault(game, code.text) == code.text
    guest = phone(url="").open(links["kuku21"])
    assert guest.layout_faults() == []
    guest.tap(".headcount [value='4']").tap("#start").page.locator("[data-chips='20']").first.wait_for()
