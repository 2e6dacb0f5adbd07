"""`python -m companion.rulebook.search [GAME...]` refits the look-up, and stores each model with its game."""

from importlib import import_module
from pathlib import Path

import click

from ..rulings import game_ids
from .index import file_of, learn, stored

import_module("companion.screens")  # The games add their books as it loads.


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(game_ids()))
def refit(games: tuple[str, ...]) -> None:
    """Fit the look-up to the example questions of these games, or of every game."""
    for game in games or game_ids():
        file = Path(str(file_of(game)))
        file.parent.mkdir(exist_ok=True)
        click.echo(f"{file}: {file.write_bytes(stored(learn(game))):,} bytes")


refit()
