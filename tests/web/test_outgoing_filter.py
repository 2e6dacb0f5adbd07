"""Templates are given views, and cannot reach past them."""

import re
from inspect import isroutine

import pytest
from jinja2 import pass_context
from jinja2.exceptions import SecurityError, UndefinedError

from companion.games import GAMES
from companion.games.interface import Problem
from companion.play.table import Table
from companion.tables.info import Device, TableInfo
from companion.tables.log import Entry, Log, Step
from companion.web.views.render import shared_context
from companion.words.voice import Voice

FIRST_MOVES = {
    "kuku21": [{"do": "start_set"}, {"do": "ask", "by": "p2"}, {"do": "refuse", "by": "p3", "card": 6}],
    "shy_bear": [{"do": "ask", "by": "p1", "of": "p2", "card": "honey", "hit": False}],
}


def reachable(value, path, seen, depth=0):
    """Everything that a template could get at by public names and indexing."""
    yield path, value
    if id(value) in seen or depth > 5 or isinstance(value, str | bytes | int | float | type) or isroutine(value):
        return
    seen[id(value)] = value
    inner = {name: getattr(value, name, None) for name in dir(value) if not name.startswith("_")}
    if isinstance(value, dict):
        inner |= value
    elif isinstance(value, list | tuple):
        inner |= dict(enumerate(value))
    for name, each in inner.items():
        yield from reachable(each, f"{path}.{name}", seen, depth + 1)


@pytest.fixture(params=FIRST_MOVES)
def at_table(request, server, device):
    host = device().start_game(["Aki", "Ben", "Chie"], request.param)
    host.play(*FIRST_MOVES[request.param])
    with server.app.test_request_context():
        table = server.app.extensions["site"].tables.table(host.base.rpartition("/")[2])
        yield table, shared_context(table, Voice("en", table.info.names, html=True))


def test_no_public_name_leads_to_the_table_its_devices_the_log_or_the_state(at_table):
    table, context = at_table
    hidden = (Table, TableInfo, Device, Log, Entry, Step, type(table.log.state))
    found = dict(reachable(context, "", {}))
    assert {".play.info", ".table.people.p1"} <= found.keys()
    assert [path for path, value in found.items() if isinstance(value, hidden)] == []


@pytest.mark.parametrize("careless", ["play._state", "play['_log']", "[play]|map(attribute='_table')|list", "g.table"])
def test_a_careless_template_fails_instead_of_leaking(server, at_table, careless):
    with pytest.raises((SecurityError, UndefinedError)):
        server.app.jinja_env.from_string("{{ " + careless + " }}").render(at_table[1])


def test_a_function_may_ask_for_the_templates_context(server):
    template = server.app.jinja_env.from_string("{{ greet() }}")
    assert template.render(greet=pass_context(lambda context: context["who"]), who="Aki") == "Aki"


def test_only_a_game_that_is_not_from_memory_retells_an_earlier_move(at_table):
    play = at_table[1]["play"]
    if play.game.from_memory:
        with pytest.raises(Problem, match=r"guard\.secret"):
            play.told(1)
    else:
        assert "Set 1" in play.told(1)[0].text


def test_shared_code_styles_and_schema_name_no_game(request):
    root, names = request.config.rootpath, re.compile("|".join([*GAMES, "shy.?bear"]), re.IGNORECASE)
    registries = {root / "companion" / layer / "__init__.py" for layer in ("games", "screens")}
    shared = [
        path
        for folder in ("companion", "templates", "static")
        for path in (root / folder).rglob("*.*")
        if path.suffix in (".py", ".html", ".css", ".js", ".toml") and not set(path.parts) & set(GAMES)
    ]
    assert {path for path in shared if names.search(path.read_text(encoding="utf-8"))} == registries
