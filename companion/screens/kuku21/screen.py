"""Kuku21 on the screen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from flask import request
from msgspec.structs import replace

from ...games.codec import dump
from ...games.interface import Event, Illegal, Newcomer, Player, Problem, Term
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...games.kuku21.settling import holdings
from ...games.kuku21.state import State, going_round
from ...games.kuku21.turns import deck_effects
from ...tables.log import Entry
from ...web.guards import forms
from ...web.views.screen import Offer, Screen
from ...words.narrator import Line
from .narrator import CARDS, NARRATOR
from .position import Position
from .settling import differences, taking_back
from .story import Story
from .what_if import Kuku21WhatIf

MOST_IN_A_CORRECTION = 99_999


class Seat(NamedTuple):
    player: Player
    chips: int
    change: int  # From the last tap.
    status: str  # "won", "dropped", "out", "turn", "asked", or nothing.
    dealer: bool


class Choice(NamedTuple):
    offers: dict[Player, Offer]
    reasons: list[Illegal]


def chip_changes(events: Iterable[Event]) -> Counter[Player | None]:
    """What each player, and the pot, gained or lost."""
    changes: Counter[Player | None] = Counter()
    for event in events:
        if isinstance(event, ev.Paid):
            changes[event.payer] -= event.chips
            changes[event.payee] += event.chips
    return changes


def _outs(events: Sequence[Event]) -> set[Player]:
    """Who was lowest, if these events end a round that way."""
    return {who for e in events if isinstance(e, ev.WentOut) and e.cause in ("lowest", "named") for who in e.who}


def _is_recount(entry: Entry) -> bool:
    """A recount amends the ledger to fit the real chips, so unlike a correction it leaves nothing to hand over."""
    return entry.kind == "amend" and all(isinstance(step.move, m.Adjust) for step in entry.steps)


class Kuku21Screen(Screen):
    picture = "kuku21/cards/owl.svg"
    cards = CARDS
    table_styles = ("kuku21/table.css",)
    board_styles = ("kuku21/table.css", "kuku21/board.css")
    narrator = NARRATOR
    what_if = Kuku21WhatIf()
    moved_files: ClassVar = {
        "cards/kuku21/": "kuku21/cards/",
        "css/kuku21.css": "kuku21/table.css",
        "css/board-kuku21.css": "kuku21/board.css",
        "css/story-kuku21.css": "kuku21/story.css",
        "css/ledger.css": "kuku21/ledger.css",
    }
    _state: State

    @staticmethod
    def looks_logged(earlier: Sequence[Event], now: Sequence[Event]) -> bool:
        ended_round = any(isinstance(event, ev.RoundStarted) for event in earlier)
        went_out = {who for event in earlier if isinstance(event, ev.WentOut) for who in event.who}
        return ended_round and bool(went_out) and _outs(now) == went_out

    @cached_property
    def position(self) -> Position:
        return Position.of(self._state)

    @property
    def turn_by_turn(self) -> bool:
        return self._table.info.turn_by_turn

    def title(self) -> str:
        state = self._state
        if state.round.number:
            return self.say("kuku21.table.round", set=state.set, round=state.round.number)
        return self.say(f"kuku21.table.{state.phase}", set=state.set + 1)

    @property
    def controls(self) -> str:
        """Which controls to show."""
        phase = self._state.phase
        if phase in ("turn", "answer", "draw") and not self._table.info.turn_by_turn:
            return "results"
        return phase

    def seats(self) -> list[Seat]:
        state, by_turns = self._state, self.controls in ("turn", "answer", "draw")
        changes = chip_changes(self._last.events if self._last and self._last.kind == "moves" else ())
        amended = self._last and self._around_amendment(self._last)
        if before := self._before_undo() or (amended and amended[0]):
            changes = Counter(holdings(state))
            changes.subtract(holdings(before))
        marks: dict[Player | None, str] = dict.fromkeys(self.game.winners(state) or (), "won")
        if state.round.number:
            marks = {p: "out" if p in state.alive else "dropped" for p in state.seats if p not in state.round.playing}
        if by_turns:
            marks |= {state.round.turn: "turn", state.round.asked: "asked"}
        order = sorted(state.seats, key=lambda p: -state.chips[p]) if state.phase == "over" else state.seats
        return [Seat(p, state.chips[p], changes[p], marks.get(p, ""), p == state.dealer) for p in order]

    def news(self) -> list[Line]:
        before = self._before_undo()
        lines = self._undo_news(before) if before else super().news()
        if self._state.phase == "over" and not before and self._last and self._last.kind == "moves":
            lines = [lines[-1]._replace(todo=True), *lines[:-1]]  # The winner comes first.
        if not self._log.entries:
            lines = [Line(self.say("kuku21.table.hand_out", n=self._state.options.chips), todo=True)]
        if self._state.phase != "over" and (waiting := self.waiting()):
            lines.append(Line(self.say("kuku21.table.waiting", who=waiting)))
        return lines

    def tell(self, entry: Entry) -> list[Line]:
        if _is_recount(entry):
            return [Line(self.say("recount.done"))]
        if states := self._around_amendment(entry):
            amended = self._log.state_after(entry.keep)
            done = Line(self.say("amend.done", set=amended.set, round=amended.round.number))
            return [done, *differences(*states, self.say)]
        return super().tell(entry)

    def label(self, entry: Entry) -> str:
        return self.say.plain("recount.label") if _is_recount(entry) else super().label(entry)

    def _around_amendment(self, entry: Entry) -> tuple[State, State] | None:
        """The states before and after, if `entry` is an amendment and the last tap that stands."""
        if entry is not self._last or self._log.frozen or not (displaced := self._log.done[-1].displaced):
            return None
        return displaced[-1].state, entry.steps[-1].state

    def _before_undo(self) -> State | None:
        """The state that the latest entry took the table back from, if it was an undo."""
        latest = self._log.entries[-1] if self._log.entries else None
        if not latest or latest.kind != "undo" or self._log.frozen:
            return None
        undone = [change.entry for change in self._log.undone[-latest.times :]]
        before: State = undone[0].steps[-1].state
        # Someone whose arrival is undone returns their starting chips to the box, not to the table.
        arrivals = (e for entry in undone if entry.kind == "moves" for e in entry.events if isinstance(e, ev.Joined))
        stacks = {joined.who: joined.chips for joined in arrivals if not joined.returning}
        return replace(before, chips={p: chips - stacks.get(p, 0) for p, chips in before.chips.items()})

    def _undo_news(self, before: State) -> list[Line]:
        if self._log.entries[-1].times == 1 and _is_recount(self._log.undone[-1].entry):
            return [Line(self.say("recount.undone"))]
        taken_back = super().news()[0]._replace(todo=False)
        return [taken_back, *taking_back(before, self._state, self.say)]

    def absent(self) -> list[Player]:
        """Those at the table who are neither playing nor waiting to."""
        return [p for p, person in self._table.info.people.items() if not person.playing and p not in self._state.seats]

    def waiting(self) -> list[Player]:
        """Those to be dealt in at the next set, as many as there are seats for."""
        arrivals = [p for p in self._table.info.playing if p not in self._state.seats]
        return arrivals[: m.SEATS[-1] - len(self._state.seats)]

    def start_set(self) -> Offer:
        """Newcomers take the last seat, and a leaver goes back to their old neighbour."""
        seats, joins = list(self._state.seats), []
        for player in self.waiting():
            neighbours = going_round(tuple(self._table.info.people), player) if player in self._state.chips else seats
            after = [p for p in neighbours if p in seats][-1]
            seats.insert(seats.index(after) + 1, player)
            joins.append(m.Join(Newcomer(player), after))
        return self.offer(*joins, m.StartSet())

    @property
    def asked(self) -> Player | None:
        """Whom the request goes to, or would go to. None is the deck."""
        round_ = self._state.round
        return round_.after(round_.turn) if self._state.phase == "turn" and round_.turn else round_.asked

    def stay(self) -> Offer:
        return self.offer({"do": "stay", "by": self._state.round.turn})

    def who_may(self, do: str, field: str) -> Choice:
        """Who can make a move that names one player, and why the others cannot."""
        offers = {p: self.offer({"do": do, field: p}) for p in self._state.seats}
        legal = {p: offer for p, offer in offers.items() if not offer.illegal}
        one_of_each = {offer.illegal.key: offer.illegal for offer in reversed(offers.values()) if offer.illegal}
        return Choice(legal, list(one_of_each.values()))

    def answer(self, do: str, card: int | None = None) -> Offer:
        """The request and what came of it, as one tap."""
        asker = self._state.round.turn or self._state.seats[0]
        reply = {"do": do, "by": self.asked or asker} | ({"card": card} if card else {})
        return self.offer(m.Ask(asker), reply) if self._state.phase == "turn" else self.offer(reply)

    def deck_effects(self) -> tuple[int, ...]:
        return deck_effects(self._state.options)

    def changes(self) -> Counter[Player | None]:
        """What the move that is being shown did to each player's chips."""
        return chip_changes(self._log.steps[self.moves - 1].events if self.moves else ())

    def story(self) -> Story:
        return Story(self._log)

    def read_form(self, do: str) -> list[Any]:
        form = request.form
        fields: dict[str, Any]
        match do:
            case "outs":
                if not form.getlist("who"):
                    raise Problem("kuku21.form.nobody_out")
                fields = {"who": form.getlist("who")}
            case "show":
                shown = [Player(key.removeprefix("card.")) for key in form if key.startswith("card.")]
                fields = {"cards": {p: forms.number(f"card.{p}", p, m.NUMBERS[0], m.NUMBERS[-1]) for p in shown}}
            case "adjust":
                chips = forms.number("chips", Term("kuku21.form.chips"), 1, MOST_IN_A_CORRECTION)
                fields = {"from": form.get("from") or None, "to": form.get("to") or None, "chips": chips}
                fields["note"] = form.get("note", "").strip() or None
            case "join":
                fields = {"name": form.get("name"), "after": form.get("after")}
                if "chips" in form and fields["name"] not in self._state.chips:
                    fields["chips"] = forms.number("chips", Term("kuku21.form.chips"), 1, 999)
            case "reseat":
                fields = {"order": list(dict.fromkeys([*form.getlist("order"), *self._state.seats]))}
            case "options":
                now = dump(self.options)
                fields = {"set": {name: v for name, v in forms.options(self.game).items() if now[name] != v}}
                if not fields["set"]:
                    return []
            case "overrule":
                fields = {"alive": form.getlist("alive"), "last_set": "last_set" in form}
            case _:
                return super().read_form(do)
        return [{"do": do, **fields}]


SCREEN = Kuku21Screen
