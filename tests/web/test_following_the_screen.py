"""A table that does only what the screen says holds exactly the ledger's chips."""

import random
import re
from collections import Counter

import pytest

from companion.games.kuku21.settling import holdings
from companion.web.views.render import screen_of
from companion.words.voice import Voice
from tests.kuku21.obedient_table import INSTRUCTIONS, POT, ObedientTable
from tests.support.ledger_tour import START, Preview, news, outs, tap

NAMES = ["Aki", "Ben", "Chie", "Dan", "Emi", "Fumi", "Gen"]
SINCE = r"If the chips are as they were after “.*?”: "
EACH_TAP = r"If you moved chips at every tap, do this instead: "
INSTEAD = r"If nothing was handed back(?: since “.*?”, do this instead:|,) "


class Night:
    """One game, watched by three tables of different habits."""

    def __init__(self, server, host, seed):
        self.random, self.server, self.host = random.Random(seed), server, host
        seated = self.random.randint(2, 6)
        host.start_game(NAMES[:seated], chips=self.random.choice([3, 6, 15]))
        for name in NAMES[seated:]:
            host.post("people", name=name)
        self.table = server.app.extensions["site"].tables.table(host.base.rpartition("/")[2])
        self.names = self.table.info.names
        # One moves chips at every tap, one when a run of undos is over, and one not until the move after that.
        self.eager, self.patient, self.slow = self.tables = [ObedientTable() for _ in range(3)]
        self.follow_a_move()

    def lines(self):
        with self.server.app.test_request_context():
            return [line.text for line in screen_of(self.table, Voice("en", self.names)).news()]

    def follow(self, table, lines, otherwise=None):
        """With `otherwise`, it takes the line that begins so, where there is one, in place of the rest."""
        chosen = [re.sub(otherwise, "", line) for line in lines if otherwise and re.match(otherwise, line)]
        usual = [
            re.sub(SINCE, "", x) for x in lines if not re.match(rf"{EACH_TAP}|{INSTEAD}|Undone|Redone|\d+ entries", x)
        ]
        state = self.table.log.state
        table.follow(" ".join(chosen or usual), {self.names[player]: state.chips[player] for player in state.seats})
        assert +table.chips == +Counter({self.names.get(p, POT): n for p, n in holdings(state).items()}), lines

    def follow_a_move(self):
        for table in self.tables:
            self.follow(table, self.lines(), INSTEAD if table is self.slow else None)

    def wind(self):
        for _ in range(self.random.randint(1, 6)):
            log = self.table.log
            ways = [{"undo": 1}] * 3 * bool(log.done) + [{"redo": 1}] * 2 * bool(log.undone)
            ways += [{"back_to": self.random.randint(1, len(log.steps)), "sure": 1}] if log.steps else []
            assert self.host.post("log", **self.random.choice(ways)).status_code == 200
            self.follow(self.eager, self.lines(), EACH_TAP)
        self.follow(self.patient, self.lines())

    def move(self):
        state, pick = self.table.log.state, self.random.choice
        if state.phase == "between_sets":
            absent = [player for player in self.names if player not in state.seats]
            joins = [{"do": "join", "name": p, "after": pick(state.seats), "chips": pick([5, 15])} for p in absent]
            moves = [*joins[: pick([0, 1, 1, 2])], START]
        else:
            who, several = pick(state.in_round), self.random.sample(state.in_round, pick([1, 1, 2]))
            moves = [{"do": "outs", "who": several}] * 6 + [{"do": "ceremony", "by": who}] * 2
            moves += [{"do": "out", "who": who}, {"do": "leave", "who": who}]
            moves = [pick([*moves, {"do": "adjust", "from": who, "to": pick([None, *state.seats]), "chips": 1}])]
        if logged := self.host.log(*moves).status_code == 200:
            self.follow_a_move()
        return logged

    def amend(self):
        state, pick = self.table.log.state, self.random.choice
        preview = Preview(
            self.host, f"amend/{state.set}/{pick([1, 2])}", out=pick(state.seats), ceremony=pick(state.seats)
        )
        if preview.form:
            assert preview.apply(moved="no").status_code == 303
            self.host.look()
            self.follow_a_move()

    def play(self, taps):
        wound = False
        for _ in range(taps):
            over = self.table.log.state.phase == "over"
            if over and wound:
                return
            if self.table.log.entries and not wound and (over or self.random.random() < 0.3):
                self.wind()
                wound = True
            elif not wound and self.random.random() < 0.15:
                self.amend()
            else:
                wound &= not self.move()


def test_after_any_run_of_moves_amendments_undos_and_redos(server, device):
    used = set()
    for seed in range(14):
        night = Night(server, device(), seed)
        night.play(40)
        used |= night.patient.sentences_used | night.eager.sentences_used
    assert set(INSTRUCTIONS) - used == set()


@pytest.fixture
def host(device):
    host = device().start_game(NAMES[:5])
    host.play(START, outs(2), {"do": "ceremony", "by": "p5"}, outs(4, 3))
    return host


def test_undos_give_their_net_and_say_what_it_counts_from(device):
    host = device().start_game(NAMES[:5])
    host.play(START, outs(2), outs(2))
    tap(host, "undo")
    assert "Ben takes 2 from the pot." in news(host)
    assert "If " not in news(host)
    tap(host, "undo")
    told = news(host)
    assert "If the chips are as they were after “round 2, Ben out”: Ben takes 3 from the pot." in told
    assert "2 entries undone, back to before “round 1, Ben out”" in told
    assert "If you moved chips at every tap, do this instead: Ben takes 1 from the pot." in told


def test_undos_with_too_many_hand_overs_to_list_point_to_the_seats(host):
    tap(host, "undo", "undo", "undo")
    assert news(host) == "3 entries undone, back to before “round 1, Ben out”. Match all chips to the screen."
    assert re.findall(r"[↑↓]\d+", host.look()) == ["↑1", "↑2", "↑3", "↑3", "↓4"]
    host.play(outs(1))
    assert news(host).endswith("If nothing was handed back, match all chips to the screen.")


def test_an_undo_redone_at_once_asks_for_nothing(host):
    tap(host, "undo", "redo")
    assert re.search(f"{SINCE}Leave the chips where they are.", news(host))


def test_a_latecomer_is_given_one_stack_however_often_the_set_is_started(device):
    host = device().start_game(NAMES[:2])
    host.post("people", name="Chie")
    deal_in = [{"do": "join", "name": "p3", "after": "p2"}, START]
    host.log(*deal_in)
    tap(host, "undo")
    assert "Aki, Ben and Chie each take 1 from the pot. Chie puts 15 back in the box." in news(host)
    host.log(*deal_in)
    assert re.search(f"{INSTEAD}Leave the chips where they are.", news(host))


def test_the_run_survives_a_restart(own_app, device):
    host = device(at=own_app).start_game(NAMES[:3])
    host.play(START, outs(1), outs(1))
    tap(host, "undo", "undo")
    own_app.restart()
    assert re.search(f"{SINCE}Aki takes 3 from the pot.", news(host))


def test_hand_overs_are_listed_one_to_a_line_when_someone_has_no_seat(device):
    host = device().start_game(NAMES[:6])
    host.play(START, outs(1), outs(1), outs(1), outs(2, 3, 4, 5, 6))
    host.post("people", name="Gen")
    host.log({"do": "join", "name": "p7", "after": "p6"}, START)
    host.play({"do": "ceremony", "by": "p2"}, outs(3))
    tap(host, "undo", "undo", "undo")
    assert "Put into the pot: Ben 5. Take from the pot: Chie 3; everyone else 2. Gen puts 15 back" in news(host)
    assert "5.<br>Take from the pot" in host.look()
