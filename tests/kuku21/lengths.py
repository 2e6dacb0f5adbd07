"""Remakes the lobby's table of game lengths, in about a minute: python -m tests.kuku21.lengths"""

import random
from pathlib import Path
from statistics import quantiles

from companion.games.interface import Player
from companion.games.kuku21.moves import CEREMONY, SEATS
from companion.screens.kuku21 import length, simulated_rounds
from tests.kuku21.real_table import RealTable

GAMES = 100
CHIPS = (1, 5, 10, 15, 30)


class SensibleTable(RealTable):
    """A fair shuffle and the default options. People swap a low card or the Ceremony, and always use an effect."""

    stacks_deck = skips_effect = 0

    def __init__(self, seed, players, chips):
        self.random = random.Random(seed)
        self.players = tuple(Player(f"p{n}") for n in range(players))
        self.sit_down({"chips": chips})

    def stays(self, player):
        number, dealt_to = self.hands[player]
        swaps = self.state.round.swaps
        if swaps and swaps[-1][1] == player and dealt_to != player and self.hands[swaps[-1][0]][0] < number:
            return True  # They know that they gave away a lower one.
        return number != CEREMONY and number > 4 + 14 / len(self.state.in_round)

    def rounds_in_each_set(self):
        sets = []
        while self.state.phase != "over":
            if self.state.phase == "between_sets":
                self.log("start_set")
                sets.append(0)
            else:
                self.turn_by_turn()
                sets[-1] += 1
        return sets


def games_of(players, chips, batch="table"):
    """The rounds that each game took, for each length on offer. A game with a limit is how one without begins."""
    games = [SensibleTable(f"{batch} {players} {chips} {n}", players, chips).rounds_in_each_set() for n in range(GAMES)]
    return [[sum(sets[: limit or None]) for sets in games] for limit in length.LIMITS.values()]


def usual_rounds(players, chips):
    deciles = (quantiles(rounds, n=10, method="inclusive") for rounds in games_of(players, chips))
    return tuple((round(cuts[0]), round(cuts[-1])) for cuts in deciles)


if __name__ == "__main__":
    rows = "".join(f"    {n, chips}: {usual_rounds(n, chips)},\n" for n in SEATS for chips in CHIPS)
    Path(simulated_rounds.__file__).write_text(
        '"""The rounds that four in five simulated games took. Made by `python -m tests.kuku21.lengths`."""\n\n'
        f"CHIPS = {CHIPS}\n"
        "# By players and starting chips: the range for one set, for three, and for a game with no limit.\n"
        f"ROUNDS = {{\n{rows}}}\n",
        encoding="utf-8",
    )
