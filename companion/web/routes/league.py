"""A group's league: its standings, its games, and a page for each person."""

import time
from collections.abc import Iterable
from functools import partial
from math import inf
from typing import NamedTuple

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games import GAMES
from ...groups import career, nights, plays
from ...groups.league import ORDERS
from ...groups.nights import ALL_TIME, Period
from ...groups.roster import Access, Group, Regular, Roster
from ...play.groups import CountInLeague
from ...play.submit import submit
from ...tables.names import name_order
from ...tables.refusals import Missing
from ..guards import forms
from ..guards.checks import heavy
from ..guards.groups import in_group
from ..guards.visitor import visitor
from ..site import site
from ..views.form_chart import form_chart
from ..views.group_pages import render_group
from ..views.paging import page_of, page_read
from ..views.results_csv import results_csv
from ..views.zone import reader_zone

PEOPLE_ON_A_PAGE = 20
GAMES_ON_A_PAGE = 20
LATEST_GAMES = 5
RIVALS_ON_A_PAGE = 12
EARLIEST, LATEST = 4e7, 3e10  # From 1971 to about 2900, whose years every system can date.

blueprint = Blueprint("league", __name__, url_prefix="/g/<group_id>")


class Periods(NamedTuple):
    """The night and the year that `?at=` falls in, or else the latest."""

    spans: dict[str, Period]
    year: int
    is_this_year: bool
    is_tonight: bool

    @classmethod
    def asked_for(cls, group: Group) -> "Periods":
        now, zone = time.time(), reader_zone()
        at = request.args.get("at", type=int)
        at = at if at and EARLIEST <= at <= LATEST else None
        # Links give whole seconds.
        night, year = site().store.league.night_by(group.id, at + 1 if at else inf), nights.year_of(at or now, zone)
        spans = ({"night": night} if night else {}) | {"year": nights.year_span(year, zone), "all": ALL_TIME}
        return cls(spans, year, year == nights.year_of(now, zone), bool(night and nights.is_tonight(night.end, now)))


def _people_in(roster: Roster, shown: Iterable[plays.Play]) -> dict[str, Regular]:
    return roster.by_id(placing.regular for play in shown for placing in play.placings)


def _names(people: dict[str, Regular]) -> dict[str, str]:
    return {each: regular.name for each, regular in people.items()}


def _plays(roster: Roster, span: Period, most: int = -1, skip: int = 0) -> list[plays.Play]:
    found = site().store.league.plays_in(roster.group_id, span, most, skip)
    names = _names(_people_in(roster, found))
    return [play.in_order(names) for play in found]


def _open_tables(shown: list[plays.Play]) -> set[str]:
    """Those of their tables that this device may open. A group's results are shared, but not its logs."""
    store, device = site().store, visitor().device
    held_at = {play.table_id for play in shown}
    return held_at if device in store.owners else {each for each in held_at if device in store.devices_at(each)}


@blueprint.get("/")
@in_group(Access.REGULAR)
def league(group: Group) -> str:
    period, game, order = (request.args.get(name, "") for name in ("period", "game", "by"))
    store, periods = site().store, Periods.asked_for(group)
    if period not in periods.spans:
        has_year = store.league.last_game(group.id, periods.spans["year"])
        period = "night" if periods.is_tonight else "year" if has_year else "all"
    roster, span, games = (
        store.groups.roster(group.id),
        periods.spans[period],
        store.league.games_played(group.id, GAMES),
    )
    game = game if game in GAMES else store.league.last_game(group.id, span) or next(iter(games or GAMES))
    standings = store.league.standings(group.id, game, span, order if order in ORDERS else "wins")
    page, latest = page_of(standings.rows, PEOPLE_ON_A_PAGE), _plays(roster, span, LATEST_GAMES)
    ranked = {tally.regular: standings.people[tally.regular] for _, tally in (*page.rows, *standings.leaders)}
    return render_group(
        "league",
        periods=periods,
        period=period,
        beside=store.league.games_beside(group.id, span),
        games=games,
        game_id=game,
        order=standings.order,
        page=page,
        standings=standings,
        people=ranked | _people_in(roster, latest),
        me=roster.get(store.groups.regular_on(group.id, visitor().device)),
        latest=latest,
        play_count=store.league.count_plays(group.id),
        open_tables=_open_tables(latest),
        rules={"hours": nights.PAUSE_HOURS, "hour": nights.NEW_YEAR_HOUR},
    )


@blueprint.get("/games")
@in_group(Access.REGULAR)
def games(group: Group) -> str:
    store = site().store
    roster = store.groups.roster(group.id)
    page = page_read(store.league.count_plays(group.id), GAMES_ON_A_PAGE, partial(_plays, roster, ALL_TIME))
    shown = list(page.rows)
    people, open_tables = _people_in(roster, shown), _open_tables(shown)
    return render_group("games", page=page, nights=plays.by_night(shown), people=people, open_tables=open_tables)


@blueprint.post("/games/<held_at>/<int:number>/count")
@in_group(Access.KEEPER)
def count_game(group: Group, held_at: str, number: int) -> ResponseReturnValue:
    if (table := site().tables.table(held_at)) is None:
        raise Missing("guard.no_game")
    submit(table, forms.actor(), CountInLeague(group.id, number, request.form.get("counted") == "yes"))
    page = request.form.get("page", 1, int)
    return redirect(url_for("league.games", group_id=group.id, page=page, _anchor=f"game-{held_at}-{number}"), 303)


@blueprint.get("/results.csv")
@heavy
@in_group(Access.REGULAR)
def results(group: Group) -> Response:
    roster = site().store.groups.roster(group.id)
    played = _plays(roster, ALL_TIME)
    return results_csv(reversed(played), _names(_people_in(roster, played)))


@blueprint.get("/people/<regular_id>")
@in_group(Access.REGULAR)
def person(group: Group, regular_id: str) -> str:
    store, periods = site().store, Periods.asked_for(group)
    roster = store.groups.roster(group.id)
    who = roster.known(regular_id)
    games = store.league.games_played(group.id, GAMES, who.id)
    game = asked if (asked := request.args.get("game", "")) in games else next(iter(games or GAMES))
    outings = store.league.outings(who.id, game)
    met = store.league.rivalries(who.id, game)
    people = roster.by_id(each.rival for each in met)
    rivals = [each for each in met if each.rival in people]
    rivals.sort(key=lambda each: (-each.met, name_order(people[each.rival].name)))
    return render_group(
        "person",
        who=who,
        games=games,
        game_id=game,
        periods=periods,
        totals={name: career.tally_in(who.id, outings, span) for name, span in periods.spans.items()},
        outings=outings,
        chart=form_chart(outings),
        bests=career.bests(outings),
        page=page_of(rivals, RIVALS_ON_A_PAGE),
        people=people,
    )
