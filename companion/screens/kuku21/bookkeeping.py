"""The part of Kuku21's screen that tells how the chips and the survival cards stand."""

import time
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ...games.interface import Event
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...games.kuku21.highlights import highlights
from ...games.kuku21.ledger import Party
from ...games.kuku21.recount import is_recount
from ...games.kuku21.state import State
from ...tables.faces import faces_of
from ...tables.log import Entry
from ...web.views.screen import Screen
from ...words.narrator import Line
from ...words.voice import Voice
from . import settling
from .chips import PhoneChips, RealChips, chips_of, has_real_chips, is_dealing_out
from .length import lengths, seconds_for_another_set
from .narrator import NARRATOR
from .repeats import already_charged
from .rewinding import WINDING, run_began
from .story import Replayed, Story


class SetLimit(NamedTuple):
    set: int  # The one in play, or else the next.
    begun: bool
    reached: bool


def chip_changes(events: Iterable[Event]) -> Counter[Party]:
    """What each player, and the pot, gained or lost."""
    changes: Counter[Party] = Counter()
    for event in events:
        if isinstance(event, ev.Paid):
            changes[event.payer] -= event.chips
            changes[event.payee] += event.chips
    return changes


def _limit_set_by(entry: Entry) -> int | None:
    """The new limit on sets, if changing it is all that this entry did."""
    first = entry.steps[0].move if entry.kind in ("moves", "amend") else None
    if isinstance(first, m.ChangeOptions) and isinstance(sets := first.set.sets, int):
        return sets if first.set == m.OptionChanges(sets=sets) else None
    return None


def _is_recount(entry: Entry) -> bool:
    moves = [step.move for step in entry.steps]
    if entry.kind == "catch_up":
        return is_recount(moves[0]) or isinstance(moves[0], m.End)
    return entry.kind == "amend" and all(map(is_recount, moves))


class BookkeepingScreen(Screen):
    """It tells every tap but a plain move: undo and redo, amendments and recounts."""

    _state: State
    bgg_id = 145765
    lengths = staticmethod(lengths)
    looks_logged = staticmethod(already_charged)

    @staticmethod
    def lobby_options(players: int) -> tuple[str, ...]:
        return ("sets",)

    @property
    def just_played(self) -> bool:
        """Whether the latest tap was a plain move."""
        return bool(self._log.entries) and self._log.entries[-1].kind == "moves"

    @property
    def real_chips(self) -> bool:
        return has_real_chips(self._table.info)

    @cached_property
    def _chips(self) -> PhoneChips | RealChips:
        return chips_of(self._table.info, self.info, self._log)

    @property
    def _is_dealing_out(self) -> bool:
        return not self._log.frozen and is_dealing_out(self._table.info, self.info, self._log)

    def _wording(self) -> str | None:
        return self._chips.wording

    def latest_changes(self) -> Counter[Party]:
        """What the news says that each player, and the pot, gains or loses."""
        log = self._log
        if log.frozen or not log.entries or self._is_dealing_out:
            return Counter()
        if self.just_played:
            return chip_changes(log.entries[-1].events)
        return self._chips.changes(self._run_began if self._run_began and self._is_winding else log.version - 1)

    def replayed(self) -> Replayed:
        changes = chip_changes(self._log.steps[self.moves - 1].events if self.moves else ())
        return Replayed(self._log, self.moves, changes, faces_of(self._table.info.people), self.say)

    def story(self) -> Story:
        return Story(self._log)

    def highlights(self) -> list[str]:
        found = [] if self.frozen else highlights(self._log.start, [(s.events, s.state) for s in self._log.steps])
        say = Voice(self.say.voice, self.say.whole_names, isolating=True)  # There is room for whole names.
        return [say(f"story.highlight.{each.kind}.line", who=each.who, n=each.size) for each in found]

    def set_limit(self) -> SetLimit | None:
        """None when it is not the table's to choose whether this set is the last."""
        state = self._state
        if state.phase == "over" or state.last_set or state.set_at_hand > m.MOST_SETS:
            return None
        return SetLimit(state.set_at_hand, state.phase != "between_sets", state.in_final_set)

    def is_short_of_time(self, finish_by: float) -> bool:
        """Whether another set after this one would run past the time."""
        return not self._state.in_final_set and time.time() + seconds_for_another_set(self._log) > finish_by

    def news(self) -> list[Line]:
        if self._log.frozen or not self._run_began:
            lines = super().news()
        elif self._is_winding:
            lines = self._winding_news(self._run_began)
        else:
            lines = [*super().news(), *self._in_case_not_put_back(self._run_began)]
        if self._is_dealing_out:
            return [Line(settling.deal_out(self._state, self.say), todo=True, unlogged=True), *lines]
        return lines

    def tell(self, entry: Entry) -> list[Line]:
        if _is_recount(entry):
            return [Line(self.say("recount.done")), *self._winners()]
        if self._log.frozen:
            return super().tell(entry) if entry.kind != "catch_up" else [Line(self.say("news.amend"))]
        is_latest = entry is self._log.entries[-1]
        if _limit_set_by(entry) is not None:
            return [self._last_set(entry)]
        if entry.kind == "moves":
            lines = NARRATOR.tell(entry.events, self.say, beside_seats=is_latest)
            return [self._last_set(entry) if line.rule == "kuku.length" else line for line in lines]
        if entry.kind in WINDING:
            return super().tell(entry)
        return self._amendment_news(entry) if is_latest else [Line(self.say("news.amend"))]

    def label(self, entry: Entry, say: Voice) -> str:
        if _is_recount(entry):
            return say("recount.label")
        return super().label(entry, say) if _limit_set_by(entry) is None else say("length.label")

    def _last_set(self, entry: Entry) -> Line:
        """What a new limit comes to. It cannot stop the set at hand, nor outlast someone who has failed to pay."""
        state: State = entry.steps[-1].state
        last = state.set_at_hand if state.in_final_set else state.options.sets
        return Line(self.say("length.limited" if last else "length.unlimited", set=last))

    def _amendment_news(self, entry: Entry) -> list[Line]:
        say, amended = self.say, self._log.state_after(entry.keep)
        done = Line(say("amend.done", set=amended.set, round=amended.round.number), rule="kuku.mistake")
        chips = self._chips.after_amendment(say) or [Line(say("amend.no_chips"))]
        return [done, *chips, *settling.standing(self._log.state_at(self._log.version - 1), self._state, say)]

    @cached_property
    def _run_began(self) -> int | None:
        return run_began(self._log)

    @property
    def _is_winding(self) -> bool:
        return self._log.entries[-1].kind in WINDING

    def _winding_news(self, began: int) -> list[Line]:
        say, log = self.say, self._log
        if log.entries[-1].kind == "redo":
            done = say("rewind.redone", what=self._quoted(log.done[-1].entry))
        else:
            key = "rewind.undone" if len(log.undone) == 1 else "rewind.undone_several"
            done = say(key, what=self._quoted(log.undone[-1].entry), n=len(log.undone))
        earlier = [log.state_at(version) for version in (began, log.version - 1)]
        if self._cards_are_unknown(earlier):
            cards = settling.every_survival_card(self._state, say)
        else:
            cards = settling.survival_cards(earlier, self._state, say)
        return [Line(done), *cards, *self._chips.after_winding(began, say, self._quoted), *self._winners()]

    def _in_case_not_put_back(self, began: int) -> list[Line]:
        """Someone who undoes and logs again at once hides the news of the undo before anyone has acted on it."""
        say, log = self.say, self._log
        start, previous = (log.state_at(version) for version in (began, log.version - 1))
        is_due = self._cards_are_unknown([start]) or settling.survival_cards([start], previous, say)
        cards = [line._replace(todo=False) for line in settling.every_survival_card(self._state, say) if is_due]
        # A recount took the chips as they lay.
        chips = [] if _is_recount(log.entries[-1]) else self._chips.if_not_handed_back(began, say, self._quoted)
        return [*cards, *chips]

    def _cards_are_unknown(self, earlier: Iterable[State]) -> bool:
        """Once a game is over, the survival cards may have been left as they lay, or put away."""
        events = (event for entry in self._log.entries for event in entry.events)
        drop_outs = (event for event in events if isinstance(event, ev.DroppedOut | ev.CouldNotPay | ev.Overruled))
        return any(state.phase == "over" for state in earlier) and next(drop_outs, None) is not None

    def _winners(self) -> list[Line]:
        over = not self._log.frozen and self._state.phase == "over"
        return [Line(self.say("amend.winners", who=self._state.leaders))] if over else []
