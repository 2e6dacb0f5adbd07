"""A group's league: its standings, its games, and a page for each person."""

import time
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games import GAMES
from ...groups import career, nights, plays
from ...groups.league import ORDERS, games_played, placed, tallies
from ...groups.nights import ALL_TIME, Period
from ...groups.roster import Access, Group, Regular, Roster
from ..guards.checks import Missing
from ..guards.groups import in_group, known_regular
from ..guards.visitor import visitor
from ..site import site
from ..views.form_chart import form_chart
from ..views.group_pages import render_group
from ..views.paging import page_of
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
    def asked_for(cls, db: Connection, group: Group) -> "Periods":
        now, zone = time.time(), reader_zone()
        at = request.args.get("at", type=int)
        at = at if at and EARLIEST <= at <= LATEST else None
        # Links give whole seconds.
        night, year = nights.night_by(db, group.id, at + 1 if at else inf), nights.year_of(at or now, zone)
        spans = ({"night": night} if night else {}) | {"year": nights.year_span(year, zone), "all": ALL_TIME}
        return cls(spans, year, year == nights.year_of(now, zone), bool(night and nights.is_tonight(night.end, now)))


def _people(roster: Roster) -> dict[str, Regular]:
    return {regular.id: regular for regular in roster.present}


def _open_tables(shown: list[plays.Play]) -> set[str]:
    """Those of their tables that this device may open. A group's results are shared, but not its logs."""
    tables, device = site().tables, visitor().device
    held_at = {play.table_id for play in shown}
    return held_at if device in tables.owners else {each for each in held_at if device in tables.store.devices_at(each)}


@blueprint.get("/")
@in_group(Access.REGULAR)
def league(group: Group) -> str:
    period, game, order = (request.args.get(name, "") for name in ("period", "game", "by"))
    with site().tables.store.connection() as db:
        periods, roster = Periods.asked_for(db, group), Roster(db, group.id)
        if period not in periods.spans:
            has_year = plays.last_game(db, group.id, periods.spans["year"])
            period = "night" if periods.is_tonight else "year" if has_year else "all"
        span, games, people = periods.spans[period], games_played(db, group.id, GAMES), _people(roster)
        game = game if game in GAMES else plays.last_game(db, group.id, span) or next(iter(games or GAMES))
        rows = [each for each in tallies(db, group.id, game, span) if each.regular in people]
        latest, beside = plays.plays_in(db, group.id, span, LATEST_GAMES), nights.games_beside(db, group.id, span)
        me, play_count = roster.on_device(visitor().device), plays.count_plays(db, group.id)
    rows.sort(key=lambda each: people[each.regular].name)  # Those who share a place stay in this order.
    if order not in ORDERS or (order == "gain" and not any(each.scored for each in rows)):
        order = "wins"
    return render_group(
        "league",
        periods=periods,
        period=period,
        beside=beside,
        games=games,
        game_id=game,
        order=order,
        page=page_of(placed(rows, order), PEOPLE_ON_A_PAGE),
        people=people,
        me=me,
        latest=latest,
        play_count=play_count,
        open_tables=_open_tables(latest),
        rules={"hours": nights.PAUSE_HOURS, "hour": nights.NEW_YEAR_HOUR},
    )


@blueprint.get("/games")
@in_group(Access.REGULAR)
def games(group: Group) -> str:
    with site().tables.store.connection() as db:
        page = page_of(range(plays.count_plays(db, group.id)), GAMES_ON_A_PAGE)
        shown = plays.plays_in(db, group.id, ALL_TIME, GAMES_ON_A_PAGE, (page.number - 1) * GAMES_ON_A_PAGE)
        people = _people(Roster(db, group.id))
    return render_group(
        "games", page=page, nights=plays.by_night(shown), people=people, open_tables=_open_tables(shown)
    )


@blueprint.post("/games/<held_at>/<int:number>/count")
@in_group(Access.KEEPER)
def count_game(group: Group, held_at: str, number: int) -> ResponseReturnValue:
    if (table := site().tables.table(held_at)) is None:
        raise Missing("guard.no_game")
    with table.lock:
        if table.deleted or table.info.group != group.id or (game := table.info.game(number)) is None:
            raise Missing("guard.no_game")
        table.update(plays.with_counted(table.info, game, request.form.get("counted") == "yes"))
    page = request.form.get("page", 1, int)
    return redirect(url_for("league.games", group_id=group.id, page=page, _anchor=f"game-{held_at}-{number}"), 303)


@blueprint.get("/results.csv")
@in_group(Access.REGULAR)
def results(group: Group) -> Response:
    with site().tables.store.connection() as db:
        played, people = plays.plays_in(db, group.id, ALL_TIME), Roster(db, group.id).present
    return results_csv(reversed(played), {regular.id: regular.name for regular in people})


@blueprint.get("/people/<regular_id>")
@in_group(Access.REGULAR)
def person(group: Group, regular_id: str) -> str:
    with site().tables.store.connection() as db:
        roster, periods = Roster(db, group.id), Periods.asked_for(db, group)
        who, people = known_regular(roster, regular_id), _people(roster)
        games = games_played(db, group.id, GAMES, who.id)
        game = asked if (asked := request.args.get("game", "")) in games else next(iter(games or GAMES))
        outings = career.outings(db, who.id, game)
        rivals = [each for each in career.rivalries(db, who.id, game) if each.rival in people]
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
