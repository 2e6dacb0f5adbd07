"""A table that does only what the screen says holds exactly the ledger's chips, and the right survival cards."""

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
INSTEAD = r"If nothing was handed back since “.*?”, do this instead: "
HANDLING = r"\b(pays?|gives?|takes?|puts?|hand(ed)?|move|leave (the|them)|deal out|instead)\b"


class Night:
    """One game, watched by three tables of different habits."""

    def __init__(self, server, host, seed, seated=None, chips=None):
        self.random, self.server, self.host = random.Random(seed), server, host
        seated = seated or self.random.randint(2, 6)
        host.start_game(NAMES[:seated], chips=chips or self.random.choice([3, 6, 15]))
        for name in NAMES[seated:]:
            host.post("people", name=name)
        self.table = server.app.extensions["site"].tables.table(host.base.rpartition("/")[2])
        self.names = self.table.info.names
        # One moves chips at every tap, one when a run of undos is over, and one not until the move after that.
        self.eager, self.patient, self.slow = self.tables = [ObedientTable() for _ in range(3)]
        self.real = True
        self.strayed = {}  # By the post that caught up with it: how the real chips had strayed from the ledger.
        self.follow_a_move()

    def lines(self):
        with self.server.app.test_request_context():
            return [line.text for line in screen_of(self.table, Voice("en", self.names)).news()]

    def follow(self, table, lines, otherwise=None):
        """With `otherwise`, it moves chips by the line that begins so, where there is one, in place of the rest."""
        chosen = [re.sub(otherwise, "", line) for line in lines if otherwise and re.match(otherwise, line)]
        usual = [
            re.sub(SINCE, "", x) for x in lines if not re.match(rf"{EACH_TAP}|{INSTEAD}|Undone|Redone|\d+ entries", x)
        ]
        state = self.table.log.state
        seated = {self.names[player] for player in state.seats}
        if not self.real:
            assert not re.search(HANDLING, re.sub("(cannot|to) pay", "", " ".join(lines)), re.I), lines
        if chosen or not self.real:
            for sentence in re.split(r"(?<=[.!]) ", " ".join(usual)):
                table.everyone = seated
                table.turn_cards(sentence)
        if self.real:
            table.may_owe = bool(self.astray()) or (table is self.slow and bool(self.strayed))
            table.follow(" ".join(chosen or usual), seated)
            expected = self.booked()
            expected.update(self.astray())
            assert table.chips == expected, lines
        if state.round.number:
            dropped = seated - {self.names[player] for player in state.alive}
            if re.search(r"\d (cannot pay \d and )?drop out|so \d are back", " ".join(lines)):
                table.dead = dropped  # A move that takes a crowd counts them, and they know who they are.
            assert table.dead & seated == dropped, lines

    def booked(self):
        return Counter({self.names.get(party, POT): n for party, n in holdings(self.table.log.state).items()})

    def astray(self):
        """Undoing a recount moves no real chips, so they differ from the ledger as they did before it."""
        standing, total = {change.entry.post for change in self.table.log.done}, Counter()
        for post in self.strayed.keys() - standing:
            total.update(self.strayed[post])
        return {name: n for name, n in total.items() if n}

    def put_strays_back(self):
        for table in self.tables:
            table.chips.subtract(self.astray())
        standing = {change.entry.post for change in self.table.log.done}
        self.strayed |= dict.fromkeys(self.strayed.keys() - standing, ())

    def catch_up(self, preview, **answer):
        """The real chips turn out to have moved already, and the ledger follows them."""
        before = self.booked()
        assert preview.apply(**answer).status_code == 303
        moved = self.booked()
        moved.subtract(before)
        self.strayed[self.table.log.entries[-1].post] = moved
        for table in self.tables:
            table.chips.update(moved)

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
            self.put_strays_back()
            self.follow_a_move()
        return logged

    def amend(self):
        state, pick = self.table.log.state, self.random.choice
        preview = Preview(
            self.host, f"amend/{state.set}/{pick([1, 2])}", out=pick(state.seats), ceremony=pick(state.seats)
        )
        if not preview.form:
            return
        assert self.real or "real chips" not in preview.text
        if (answer := pick(re.findall(r'id="moved-(\w+)"', preview.answer.text) or ["no"])) != "no":
            self.catch_up(preview, moved=answer)
        else:
            assert preview.apply(moved="no").status_code == 303
        self.host.look()
        self.follow_a_move()

    def recount(self):
        state = self.table.log.state
        if len(state.seats) < 2:
            return
        loser, finder = self.random.sample(state.seats, 2)
        preview = Preview(self.host, "recount", **{loser: state.chips[loser] - 1, finder: state.chips[finder] + 1})
        if preview.form:
            self.catch_up(preview)
            self.host.look()
            self.follow_a_move()

    def change_ways(self):
        self.real, self.strayed = not self.real, {}
        assert self.host.post("chips", kind="real" if self.real else "phone").status_code == 200
        if self.real:
            first = self.lines()[0]
            for table in self.tables:
                table.chips.clear()
                table.follow(first, {self.names[player] for player in self.table.log.state.seats})
                assert table.chips == self.booked(), first

    def play(self, taps):
        wound = False
        for _ in range(taps):
            over, chance = self.table.log.state.phase == "over", self.random.random()
            if over and wound:
                return
            if chance < (0.05 if self.real else 0.25):
                self.change_ways()
            elif wound:
                wound = not self.move()
            elif self.table.log.entries and chance < (0.7 if over else 0.35):
                self.wind()
                wound = True
            elif chance > 0.9:
                self.recount()
            elif chance > 0.7:
                self.amend()
            else:
                self.move()


def test_after_any_run_of_moves_amendments_recounts_undos_redos_and_changes_of_way(server, device):
    used = set()
    for seed in range(14):
        night = Night(server, device(), seed)
        night.play(40)
        used |= night.patient.sentences_used | night.eager.sentences_used
    # Someone with no chips left at a big table is too rare to wait for.
    night = Night(server, device(), 0, seated=6, chips=7)
    for move in (START, outs(1), outs(1), outs(1), outs(1, 2, 3, 4, 5), START, {"do": "ceremony", "by": "p2"}):
        night.host.play(move)
        night.follow_a_move()
    night.wind()
    used |= night.patient.sentences_used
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


def test_undos_list_their_net_however_many_hand_overs_it_takes(host):
    tap(host, "undo", "undo", "undo")
    net = "Put into the pot: Emi 4. Take from the pot: Chie and Dan 3 each; Ben 2; Aki 1."
    assert re.search(f"{SINCE}{net} {EACH_TAP}Ben takes 1 from the pot.$", news(host))
    assert re.findall(r"[↑↓]\d+", host.look()) == ["↑1", "↑2", "↑3", "↑3", "↓4"]
    host.play(outs(1))
    assert re.search(f"{INSTEAD}Put into the pot: Emi 4. Take from the pot: Chie and Dan 3 each; Ben 2.$", news(host))


def test_undos_from_the_podium_miss_no_survival_card(device):
    host = device().start_game(NAMES[:4], sets=1)
    host.play(START, outs(1), outs(1), outs(1), outs(1), outs(2), outs(3))
    tap(host, "undo")
    assert "Survival cards: only Aki and Ben show 死 (dead)." in news(host)
    tap(host, "undo", "undo")
    assert "Survival cards: nobody shows 死 (dead)." in news(host)


def test_when_most_have_dropped_out_the_survivors_are_named(device):
    host = device().start_game(NAMES[:6])
    host.play(START, outs(1), outs(1), outs(1), outs(1, 2, 3, 4), outs(5))
    tap(host, "undo")
    assert "Survival cards: all but Emi and Fumi show 死 (dead)." in news(host)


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
    assert "5. <br>Take from the pot" in host.look()
