"""People playing Kuku21 with a real shuffled deck, written without the referee's card logic."""

import random

from companion.games.codec import parse_move, parse_options
from companion.games.interface import Player
from companion.games.kuku21 import KUKU21

OPTIONS = {
    "ceremony_payers": ["everyone", "living"],
    "game_end": ["cannot_pay", "zero_chips"],
    "all_out": ["replay", "carry_over"],
    "deck_owl": ["swaps", "refuses"],
}
# Decks may be stacked with effect cards on top, so that rare situations come up.
EFFECTS = (1, 6, 11, 12, 18, 19, 20, 21)


class RealTable:
    """It holds the cards, logs only what is said aloud, and checks the referee's calls against the cards."""

    stacks_deck = 0.5  # The chance of each of these habits.
    skips_effect = 0.2

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.players = tuple(Player(f"p{n}") for n in range(1, self.random.randint(2, 12) + 1))
        options = {name: self.random.choice(values) for name, values in OPTIONS.items()}
        self.sit_down(options | {"chips": self.random.choice([1, 2, 4, 8, 15])})

    def sit_down(self, options):
        self.options = parse_options(KUKU21, options)
        self.first = self.random.choice(self.players)
        self.state = KUKU21.start(self.players, self.first, self.options)
        self.history = []  # The state before, the move, its events, the state after.

    def log(self, do, **fields):
        move = parse_move(KUKU21, {"do": do, **fields})
        before, (self.state, events) = self.state, KUKU21.play(self.state, move)
        self.history.append((before, move, events, self.state))
        return {who for event in events if type(event).__name__ == "WentOut" for who in event.who}

    def play(self, most_moves=250):
        while self.state.phase != "over" and len(self.history) < most_moves:
            if self.random.random() < 0.1:
                self.arrange()
            elif self.state.phase == "between_sets":
                self.log("start_set")
            elif self.random.random() < 0.25:
                self.results_only()
            else:
                self.turn_by_turn()
        return self

    def arrange(self):
        state, pick = self.state, self.random.choice
        seats = list(state.seats)
        choices = [
            {"do": "reseat", "order": self.random.sample(seats, len(seats))},
            {"do": "leave", "who": pick(seats)},
            {"do": "options", "set": {name: pick(values) for name, values in OPTIONS.items()}},
        ]
        if state.phase != "between_sets":
            choices += [
                {"do": "dealer", "who": pick(state.alive)},
                {"do": "overrule", "alive": self.random.sample(seats, 2), "last_set": False},
            ]
        elif absent := [p for n in range(1, 13) if (p := f"p{n}") not in seats]:
            choices += [{"do": "join", "name": pick(absent), "after": pick(seats)}] * 3
        if state.pot:
            choices.append({"do": "adjust", "from": None, "to": pick(seats), "chips": 1})
        self.log(**pick(choices))

    def this_round(self):
        return self.state.set, self.state.round.number

    def results_only(self):
        began = self.this_round()
        for do, field in (("ceremony", "by"), ("out", "who")):
            if self.this_round() == began and self.random.random() < 0.3:
                self.log(do, **{field: self.random.choice(self.state.in_round)})
        if self.this_round() == began:
            self.log("outs", who=self.random.sample(self.state.in_round, self.random.choice([1, 1, 2])))

    def turn_by_turn(self):
        began = self.this_round()
        self.deck = [number for number in range(1, 22) for _ in range(2)]
        self.random.shuffle(self.deck)
        if self.random.random() < self.stacks_deck:
            self.deck.sort(key=lambda number: (number in EFFECTS) + self.random.random() * 1.5)
        # A card is its number and whom it was dealt to, which is nobody if it was drawn.
        self.hands = {p: (self.deck.pop(), p) for p in self.state.in_round}
        while self.this_round() == began and self.state.phase == "turn":
            owls = [p for p in self.state.in_round if self.hands[p][0] == 21]
            if owls and self.random.random() < 0.2:
                self.log("owl", by=owls[0])
            elif self.stays(self.state.waiting_for):
                self.log("stay", by=self.state.waiting_for)
            else:
                self.request(self.state.waiting_for, began)
        if self.this_round() == began:
            shown = {p: self.hands[p][0] for p in self.state.in_round}
            strength = {p: 22 if self.hands[p] == (1, None) else number for p, number in shown.items()}
            assert self.log("show", cards=shown) == {p for p in shown if strength[p] == min(strength.values())}

    def stays(self, player):
        return self.random.random() < 0.25

    def request(self, asker, began):
        offered, playing = self.hands[asker], self.state.in_round
        victims = {6: set(), 21: set(), 20: {asker}, 18: {offered[1]} & set(playing)}
        self.log("ask", by=asker)
        while True:
            asked = self.state.waiting_for if self.state.phase == "answer" else None
            number = self.hands[asked][0] if asked else self.deck.pop()
            stops = number in (6, 18, 20) or (number == 21 and not asked and self.state.options.deck_owl == "refuses")
            if not (stops or number in (11, 19)) or (asked and self.random.random() < self.skips_effect):
                break
            if not asked:
                outs = self.log("draw", by=asker, card=number)
            elif stops:
                outs = self.log("refuse", by=asked, card=number)
            else:
                self.log("through", by=asked, card=self.random.choice([number, None]))
            if stops:
                assert outs == victims[number]
                return
        jestered = []
        if asked:
            self.hands[asker], self.hands[asked] = self.hands[asked], offered
            self.log("accept", by=asked)
            if jestered := [p for p in (asker, asked) if self.hands[p][0] == 1]:
                self.log("jester", who=jestered)
        else:
            self.hands[asker] = (number, None)
            self.log("draw", by=asker, card=self.random.choice([number, None]))
        if offered[0] == 12 and asker not in jestered and self.this_round() == began:
            self.log("ceremony", by=asker)
