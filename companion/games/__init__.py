"""The pure rules: no Flask, SQL, clock, randomness or display text."""

from typing import Any

from .interface import Game

GAMES: dict[str, Game[Any]] = {}
