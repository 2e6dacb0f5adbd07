from companion.cli import main
from companion.games import GAMES
from companion.screens import register

from .rules import STONES

GAMES[STONES.id] = STONES
register("tests.third_game.stones")
main(prog_name="companion")
