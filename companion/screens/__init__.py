"""All that presents each game, in a package of its own. Importing this loads no web code."""

from importlib import import_module
from importlib.resources import files
from typing import TYPE_CHECKING

from ..rulebook.rulings import add_book
from ..words.narrator import Narrator
from ..words.phrases import add_phrases

if TYPE_CHECKING:
    from ..web.views.screen import Screen

_packages: dict[str, str] = {}


def register(package: str) -> None:
    """A package named by its game's id. docs/adding-a-game.md lists what it holds."""
    game = package.rpartition(".")[2]
    _packages[game] = package
    add_phrases(files(package) / "words")
    add_book(game, files(package))


def narrator(game: str) -> Narrator:
    found: Narrator = import_module(f"{_packages[game]}.narrator").NARRATOR
    return found


def screens() -> dict[str, type["Screen"]]:
    """By game id, for `create_app`."""
    return {game: import_module(f"{package}.screen").SCREEN for game, package in _packages.items()}


register("companion.screens.kuku21")
register("companion.screens.shy_bear")
