"""The manual against the product."""

import re
from pathlib import Path

import click
import pytest

from companion.cli import main
from companion.editions.server import streams
from companion.games import GAMES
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
    words = [*(move.__struct_config__.tag for move in game.moves.__args__), *game.options.__struct_fields__]
    assert [word for word in words if f"`{word}`" not in page] == []


def test_the_stated_limits_are_the_real_ones():
    figures = [value for name, value in vars(limits).items() if name.isupper() and name != "RECORD_BYTES"]
    figures += [rate.most for rate in vars(Rates()).values()] + [game.max_moves for game in GAMES.values()]
    figures += [streams.STREAMS, streams.STREAMS_AT_A_TABLE, limits.RECORD_BYTES // 10**6, checks.FORM_BYTES // 10**3]
    stated = re.findall(r"\d[\d,]*\d", PAGES[ROOT / "docs" / "limits.md"])
    assert [figure for figure in figures if f"{figure:,}" not in stated] == []


def test_every_link_and_picture_exists():
    links = [
        (path, link) for path, text in PAGES.items() for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', text)
    ]
    assert len(links) > 15
    assert [link for path, link in links if not (path.parent / link).exists()] == []
