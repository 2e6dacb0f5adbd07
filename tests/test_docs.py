"""The manual against the product."""

import re
from pathlib import Path
from typing import get_args

import click
import pytest

from companion.cli import main
from companion.editions.server import connections, room, streams, turns
from companion.games import GAMES
from companion.groups import roster
from companion.tables import limits
from companion.web.guards import checks
from companion.web.guards.rates import Rates

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_flag_is_documented(name):
    flags = [flag for option in main.commands[name].params if isinstance(option, click.Option) for flag in option.opts]
    assert [word for word in [f"companion {name}", *flags] if word not in MANUAL] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_move_and_option_is_documented(game):
    page = PAGES[ROOT / "docs" / f"{game.id.replace('_', '-')}.md"]
    words = [
        *(move.__struct_config__.tag for move in get_args(game.moves) or [game.moves]),
        *game.options.__struct_fields__,
    ]
    assert [word for word in words if f"`{word}`" not in page] == []


RATES = Rates()
LIMITS = {
    "A name": [limits.NAME_LENGTH],
    "People at a table": [limits.PEOPLE_AT_A_TABLE, *(game.seats[-1] for game in GAMES.values())],
    "Devices at a table": [limits.DEVICES_AT_A_TABLE],
    "Games at a table": [limits.GAMES_AT_A_TABLE],
    "Tables on a server": [limits.TABLES],
    "Moves in a game or record": [game.max_moves for game in GAMES.values()],
    "Entries in a game's log, undo and redo included": [limits.ENTRIES_IN_A_GAME],
    "A record file": [limits.RECORD_BYTES // 10**6, limits.RECORD_DEPTH],
    "Any other form": [checks.FORM_BYTES // 10**3],
    "Open streams": [streams.STREAMS_AT_A_TABLE, streams.STREAMS, streams.STREAMS_ON_WINDOWS],
    "Imports, exports and backups": [turns.HEAVY_JOBS, turns.HEAVY_JOBS_FROM_AN_ADDRESS],
    "A silent connection": [connections.FIRST_REQUEST_SECONDS, connections.STALLED_SECONDS],
    "Wrong table codes": [RATES.wrong_codes.most],
    "New tables": [RATES.new_tables.most],
    "Imports": [RATES.imports.most],
    "Posts": [RATES.posts.most],
    "A day's budget for one address": [*room.A_DAY[:3], *(size // 10**6 for size in room.A_DAY[3:])],
    "Groups": [roster.GROUPS, roster.REGULARS_IN_A_GROUP],
    "Sample tables": [limits.SAMPLES, limits.SAMPLE_SECONDS // 60, limits.TAPS_AT_A_SAMPLE],
}


@pytest.mark.parametrize("what", LIMITS)
def test_each_stated_limit_is_the_real_one(what):
    row = re.search(rf"^\| {what} \|(.*)", PAGES[ROOT / "docs" / "limits.md"], re.MULTILINE)[1]
    assert [int(figure.replace(",", "")) for figure in re.findall(r"\b\d+(?:,\d{3})*", row)] == LIMITS[what]


def test_every_link_and_picture_exists():
    links = [
        (path, link) for path, text in PAGES.items() for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', text)
    ]
    assert len(links) > 15
    assert [link for path, link in links if not (path.parent / link).exists()] == []


def test_every_file_that_the_manual_names_exists():
    named = set(re.findall(r"`((?:companion|templates|static|tests)/[\w./-]+)`", MANUAL))
    assert len(named) > 10
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_setting_of_a_cafes_server_is_one_that_serve_reads():
    files = [(ROOT / name).read_text(encoding="utf-8") for name in ("docs/cafe.md", "Dockerfile", "kumakuku.service")]
    named = set(re.findall(r"KUMAKUKU_(\w+)=", "\n".join(files)))
    assert len(named) >= 5 and named <= {option.name.upper() for option in main.commands["serve"].params}
