"""A simulated table with real shuffled cards, which logs only what is true.

It moves the cards by its own reading of the rules, in plain JSON values, and asks the referee only
for the legal moves and whose turn it is:

    table = RealTable(seed=1, players=["A", "B"], options={"edition": "liberation"})
    for move in table.play():  # Each is a move in the record format.
        ...
"""

import random
from collections import Counter
from itertools import permutations, product

from companion.games import codec
from companion.games.interface import Player
from companion.games.shy_bear import SHY_BEAR

CARDS = ("salmon", "walnut", "strawberry", "grapes", "insect", "acorn", "chestnut", "honey", "apple")
SWAP_CARDS = CARDS[:3]
OPTIONS = {
    "edition": ("original", "liberation"),
    "direction": ("clockwise", "counter_clockwise"),
    "questions_reach": ("hand", "hand_and_known"),
    "wrong_guess": ("out", "miss"),
    "last_player": ("must_guess", "wins"),
}
EVERY_TABLE = [
    (["A", "B", "C", "D"][:count], dict(zip(OPTIONS, values, strict=True)))
    for count in (2, 3, 4)
    for values in product(*OPTIONS.values())
]

# An arrangement is a tuple of nine of these: where each card is, in listing order.
FOOD = ("food", None)
FACE_UP = ("face_up", None)


def start(players, first=None, **options):
    seated = tuple(map(Player, players))
    return SHY_BEAR.start(seated, Player(first or seated[0]), codec.parse_options(SHY_BEAR, options))


def play(state, *moves):
    for move in moves:
        state = SHY_BEAR.play(state, codec.parse_move(SHY_BEAR, move)).state
    return state


def spots_dealt(players):
    spots = [FOOD, *[("hand", player) for player in players] * 2]
    if len(players) == 2:
        spots += [("unknown", player) for player in players]
    return spots if len(players) == 4 else [*spots, ("table", 1), ("table", 2)]


def spot_of(place):
    return ("table", place["table"]) if "table" in place else (place["facing"], place["of"])


class Dealer:
    """What a move does to the cards, as every arrangement that it could lead to."""

    def __init__(self, players, options):
        self.players = list(players)
        self.options = {option: values[0] for option, values in OPTIONS.items()} | options

    def outcomes(self, arrangements, move, *, believe=True):
        """With `believe` off the cards still move, but what the move says of them is ignored."""
        by, card = move.get("by"), move.get("card")
        hand = ("hand", by)
        named = [card] if believe else CARDS
        match move["do"]:
            case "ask" if move["hit"]:
                shown = carry(arrangements, [((move.get("from", "hand"), move["of"]), FACE_UP)], named)
                return self._effect(shown, card)
            case "ask":
                reach = [("hand", move["of"])]
                if self.options["questions_reach"] == "hand_and_known":
                    reach.append(("known", move["of"]))
                index = CARDS.index(card)
                return self._miss({each for each in arrangements if not believe or each[index] not in reach}, by)
            case "reveal":
                return self._effect(carry(arrangements, [(hand, FACE_UP)], named), card)
            case "swap":
                place = spot_of(move["place"])
                down = place if place[0] == "table" else ("unknown", place[1])
                return carry(arrangements, [(hand, down), (place, hand)], SWAP_CARDS if believe and not card else named)
            case "recover":
                return carry(arrangements, [((move["facing"], by), hand)])
            case "guess":
                index = CARDS.index(card)
                fit = {each for each in arrangements if not believe or (each[index] == FOOD) == move["right"]}
                return self._miss(fit, by) if not move["right"] and self.options["wrong_guess"] == "miss" else fit
            case "look" if len(set(move.get("hands", []))) == 2:
                return shuffle(arrangements, move["hands"])
            case "look":
                own = move.get("places", []).count({"of": by, "facing": "unknown"})
                return carry(arrangements, [(("unknown", by), ("known", by))] * own)
            case "pass":
                return self._chestnut(arrangements, move["facing"])
            case "open":
                return {
                    tuple(FACE_UP if spot[1] == by else spot for spot in each)
                    for each in arrangements
                    if not believe or all(each[CARDS.index(shown)][1] == by for shown in move["cards"])
                }
        return arrangements

    def _miss(self, arrangements, by):
        if not counts(arrangements)["hand", by]:
            return arrangements
        return carry(arrangements, [(("hand", by), ("known", by))])

    def _effect(self, arrangements, card):
        count = counts(arrangements)
        if card == "apple":
            return shuffle(arrangements, [player for player in self.players if count["hand", player]])
        if card == "honey":
            ring = self._leftwards([player for player in self.players if count["hand", player] == 2])
            return carry(arrangements, [(("hand", ring[n - 1]), ("hand", ring[n])) for n in range(len(ring))])
        return self._chestnut(arrangements, {}) if card == "chestnut" else arrangements

    def _chestnut(self, arrangements, chosen):
        count = counts(arrangements)
        facings = {
            player: [chosen[player]] if player in chosen else [f for f in ("known", "unknown") if count[f, player]]
            for player in self.players
            if not count["hand", player]
        }
        ring = self._leftwards([player for player in facings if facings[player]])
        if len(ring) < 2 or any(len(facings[player]) == 2 for player in ring):
            return arrangements
        return carry(arrangements, [((facings[p][0], p), ("unknown", ring[n - 1])) for n, p in enumerate(ring)])

    def _leftwards(self, players):
        return players if self.options["direction"] == "clockwise" else players[::-1]


def counts(arrangements):
    return Counter(next(iter(arrangements), ()))


def carry(arrangements, routes, first_is=CARDS):
    """Move any one card along each (from, to) route at once. The first route takes one of `first_is`."""
    results = set()
    for arrangement in arrangements:
        choices = [[n for n, spot in enumerate(arrangement) if spot == source] for source, _ in routes]
        for picked in product(*choices):
            if len(set(picked)) == len(picked) and (not picked or CARDS[picked[0]] in first_is):
                result = list(arrangement)
                for n, (_, target) in zip(picked, routes, strict=True):
                    result[n] = target
                results.add(tuple(result))
    return results


def shuffle(arrangements, players):
    middle = ("middle", None)
    arrangements = carry(arrangements, [(("hand", player), middle) for player in players])
    for player in players:
        arrangements = carry(arrangements, [(middle, ("hand", player))])
    return arrangements


def every_deal(players):
    return set(permutations(spots_dealt(players)))


def in_playful_order(state, chance):
    """The legal moves but `end`, shuffled so that games last and the Chestnut often has cards to pass."""
    seats = SHY_BEAR.summary(state)["players"].values()
    chestnut_is_ripe = sum(seat["hand"] < 2 and seat["known"] > 0 for seat in seats) > 1

    def weight(move):
        kind = move.__struct_config__.tag
        if getattr(move, "card", None) == "chestnut" and (kind == "reveal" or getattr(move, "hit", False)):
            return 30 if chestnut_is_ripe else 0.1
        if kind == "look":
            return 1 + 5 * sum(place.of == move.by for place in move.places or ()) + 3 * len(move.hands or ())
        if kind == "ask":
            return 2 if move.hit else 1
        return {"guess": 0.1, "recover": 3, "reveal": 2}.get(kind, 1)

    moves = [move for move in SHY_BEAR.legal_moves(state) if move.__struct_config__.tag != "end"]
    return map(codec.dump, sorted(moves, key=lambda move: chance.expovariate(weight(move))))


class RealTable:
    def __init__(self, seed, players, options=None, first=None):
        self.random = random.Random(seed)
        self.dealer = Dealer(players, options or {})
        self.first = first or players[0]
        self.state = start(players, self.first, **self.dealer.options)
        self.cards = tuple(self.random.sample(spots_dealt(players), len(CARDS)))
        self.food = CARDS[self.cards.index(FOOD)]
        self.moves = []

    def choose(self, wanted=lambda move: True):
        """A move that the real cards bear out, and a `wanted` one if there is any. Never `end`."""
        fallback = None
        for move in in_playful_order(self.state, self.random):
            if self.dealer.outcomes({self.cards}, move):
                if wanted(move):
                    return move
                fallback = fallback or move
        return fallback

    def do(self, move):
        """Move the real cards and tell the referee. Returns the events."""
        self.cards = self.random.choice(sorted(self.dealer.outcomes({self.cards}, move), key=repr))
        self.state, events = SHY_BEAR.play(self.state, codec.parse_move(SHY_BEAR, move))
        self.moves.append(move)
        return events

    def play(self):
        """Play to the end, yielding each move once it is made."""
        while SHY_BEAR.winners(self.state) is None:
            self.do(self.choose())
            yield self.moves[-1]

    def record(self):
        return {
            "format": 1,
            "game": "shy_bear",
            "players": self.dealer.players,
            "first": self.first,
            "options": self.dealer.options,
            "moves": list(self.moves),
        }
