"""The puzzles' pages."""

import html
import re
from datetime import UTC, datetime

import pytest

from companion.screens.shy_bear.puzzles import Puzzle
from tests.support.device import text_of

KNOWN, UNKNOWN = "/puzzles/3/3", "/puzzles/3/1"  # Acorn; and Chestnut, Honey or Apple, which is Chestnut.


def part(page, name):
    return text_of(re.search(rf'id="{name}"[^>]*>(.*?)</(?:p|h2|section)>', page, re.S)[1])


@pytest.mark.parametrize(
    ("path", "answer", "verdict"),
    [
        *[(KNOWN, "acorn", "Right!"), (KNOWN, "honey", "Not Honey"), (KNOWN, "not_yet", "You could tell!")],
        *[(UNKNOWN, "not_yet", "Right!"), (UNKNOWN, "chestnut", "A lucky guess!"), (UNKNOWN, "honey", "Too soon!")],
        (UNKNOWN, "salmon", "Not Salmon"),
    ],
)
def test_only_what_could_be_known_is_right(device, path, answer, verdict):
    page = device().get(path, answer=answer).text
    assert part(page, "verdict") == verdict
    assert ("Solved!" in page) == (verdict == "Right!")


def test_the_answer_says_which_turn_ruled_out_each_card_and_why(device):
    page = device().get(UNKNOWN, answer="not_yet").text
    assert part(page, "why-walnut") == "Walnut was dealt to you."
    assert part(page, "why-acorn") == "Turn 2: Fox asks Frog for Acorn: a hit! Everyone saw Acorn."
    assert re.fullmatch("Turn 7: Frog swaps .* So Salmon must be on the table.", part(page, "why-salmon"))
    assert part(page, "why-chestnut") == "Chestnut may be the food. But Penguin could still have it."


@pytest.mark.parametrize("voice", ["ja", "ja-easy"])
def test_every_page_is_in_japanese_too(device, voice):
    phone = device()
    phone.get(f"/language/{voice}")
    pages = [phone.get("/puzzles"), phone.get(KNOWN, answer="honey"), *(phone.get(KNOWN, turn=n) for n in (0, 4, 8))]
    said = re.sub(r"http\S*|English", "", " ".join(text_of(page.text) for page in pages))
    assert not re.search("[A-Za-z]" if voice == "ja" else "[A-Za-z一-鿿]", said)


def test_from_memory_no_page_leads_back_or_tells_an_earlier_turn(device):
    phone, first_turn = device(), "Frog asks Penguin for Insect"
    assert first_turn in text_of(phone.get(KNOWN, turn=8).text)
    address, told = f"{KNOWN}?memory=1", []
    while address:
        page = phone.get(address).text
        assert "turn-back" not in page
        told.append(first_turn in text_of(page))
        link = re.search(r'id="turn-on.*?href="(.*?)"', page, re.S)
        address = link and html.unescape(link[1])
    assert told == [False, True, *[False] * 7]


def test_everyone_gets_the_days_puzzle_and_a_shared_result_opens_it_without_giving_it_away(device):
    phones = [device(), device("ja")]
    for phone in phones:
        phone.http.cookies.set("kumakuku_zone", "0:UTC")
    before = datetime.now(UTC).date()
    opened = [phone.get("/puzzles/new", level="today").headers["Location"] for phone in phones]
    days = {before, datetime.now(UTC).date()}
    assert set(opened) <= {"/puzzles/{}/{}".format(*Puzzle.of_day(day)) for day in days}

    def shared(path, answer):
        page = phones[0].get(path, answer=answer).text
        return text_of(re.search(r'id="message"[^>]*>(.*?)</div>', page, re.S)[1])

    assert re.sub(r"\d", "", shared(KNOWN, "acorn")) == re.sub(r"\d", "", shared(UNKNOWN, "not_yet"))
    link = shared(opened[0], "honey").split()[-1]
    assert phones[1].http.get(link).headers["Location"] == opened[0]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        *[("/puzzles/4/1", "the level must be"), ("/puzzles/new?level=x", "the level must be")],
        *[(f"/puzzles/1/{seed}", "1 to 8 digits") for seed in ("-1", "x", "1.5", "9" * 5000)],
        *[("/?puzzle=", "There is no such puzzle"), ("/puzzles/1/1?answer=bear", "one of the nine cards")],
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_address_is_explained(device, path, message):
    answer = device().get(path)
    assert answer.status_code in (404, 422)
    assert message in text_of(answer.text)
