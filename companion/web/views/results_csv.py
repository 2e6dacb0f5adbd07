"""Results as a CSV file: a row for each player of each game."""

from collections.abc import Iterable, Iterator, Mapping

from flask import Response

from ...groups.nights import UNDATED
from ...groups.plays import Play
from ...tables.results import minutes
from ...words.voice import Voice
from ..guards.visitor import visitor
from .spreadsheet import as_text, csv_bytes
from .zone import local_time

COLUMNS = ("play", "date", "minutes", "game", "player", "rank", "won", "score", "gain", "counted")


def results_csv(plays: Iterable[Play], names: Mapping[str, str]) -> Response:
    """`plays` are the earliest first. Someone who is not in `names` has been removed."""
    say = Voice(visitor().lang)
    cells = {who: as_text(name) for who, name in names.items()}

    def rows() -> Iterator[Iterable[object]]:
        yield [say(f"results_csv.{column}") for column in COLUMNS]
        for number, play in enumerate(plays, 1):
            date = None if play.started == UNDATED else f"{local_time(play.started):%Y-%m-%d %H:%M}"
            shared = number, date, minutes(play.seconds), say(f"{play.game}.name")
            for who, rank, won, score, gain in play.placings:
                yield *shared, cells.get(who, ""), rank, int(won), score, gain, int(play.counted)

    headers = {"Content-Disposition": 'attachment; filename="kumakuku-results.csv"'}
    return Response(csv_bytes(rows()), mimetype="text/csv", headers=headers)
