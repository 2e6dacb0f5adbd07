"""What may be done at a sample table: playing its game, and reading about it."""

from flask import request

from ...games.interface import Problem
from ...play.samples import SampleTable
from ..site import site

# With its game's own. Whatever else is added to a table is closed here until it is listed.
_OPEN = {"play", "rules", "story", "share", "memory"}


def check_sample(table: SampleTable) -> None:
    """The table's lock is held."""
    of_game = site().screens[table.info.game_id].blueprints()
    if request.blueprint not in _OPEN and all(request.blueprint != each.name for each in of_game):
        raise Problem("sample.only_real")
    if request.method == "POST":
        if table.is_used_up:
            raise Problem("sample.used_up")
        table.posts += 1
