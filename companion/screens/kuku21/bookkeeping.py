"""The part of Kuku21's screen that keeps the real chips in step with the ledger."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from ...games.interface import Event
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...games.kuku21.highlights import highlights
from ...games.kuku21.ledger import Party
from ...games.kuku21.recount import is_recount
from ...games.kuku21.settling import owed, stacks_due
from ...games.kuku21.state import State
from ...tables.log import Entry
from ...web.views.screen import Screen
from ...words.narrator import Line
from ...words.voice import Voice
from . import settling
from .length import lengths
from .narrator import NARRATOR
from .repeats import already_charged
from .story import Story

_WINDING = ("undo", "redo")
# With more different amounts than this, it is easier to count each stack than to follow a list.
_MOST_AMOUNTS = 3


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
    """It tells every tap but a plain move: undo and redo, amendments and recounts.

    Nobody knows whether a table moves its chips after each undo or waits until the tapping stops. So the
    instruction is the net of the whole run and says what it counts from, and the last step follows as an aside.
    When that is too much to list, it points to the counts on the seats, which are right for either table.
    """

    _state: State
    bgg_id = 145765
    lengths = staticmethod(lengths)
    looks_logged = staticmethod(already_charged)

    @property
    def just_played(self) -> bool:
        """Whether the latest tap was a plain move."""
        return bool(self._log.entries) and self._log.entries[-1].kind == "moves"

    def latest_changes(self) -> Counter[Party]:
        """What the news asks each player, and the pot, to gain or lose."""
        if self._log.frozen or not self._log.entries or self._log.entries[-1].kind == "catch_up":
            return Counter()
        if self.just_played:
            return chip_changes(self._log.entries[-1].events)
        return Counter(owed(self._wound_from.steps[-1].state if self._wound_from else self._before_tap, self._state))

    def changes(self) -> Counter[Party]:
        """What the move that is being shown did to each player's chips."""
        return chip_changes(self._log.steps[self.moves - 1].events if self.moves else ())

    def story(self) -> Story:
        return Story(self._log)

    def highlights(self) -> list[str]:
        found = [] if self.frozen else highlights(self._log.start, [(s.events, s.state) for s in self._log.steps])
        say = Voice(self.say.voice, self._table.info.names, isolating=True)  # There is room for whole names.
        return [say(f"story.highlight.{each.kind}.line", who=each.who, n=each.size) for each in found]

    def set_limit(self) -> SetLimit | None:
        """None when it is not the table's to choose whether this set is the last."""
        state = self._state
        if state.phase == "over" or state.last_set or state.set_at_hand > m.MOST_SETS:
            return None
        return SetLimit(state.set_at_hand, state.phase != "between_sets", state.in_final_set)

    def news(self) -> list[Line]:
        if self._log.frozen or not self._wound_from:
            return super().news()
        if self._log.entries[-1].kind in _WINDING:
            return self._winding_news(self._wound_from)
        return [*super().news(), *self._in_case_not_handed_back(self._wound_from)]

    def tell(self, entry: Entry) -> list[Line]:
        if _is_recount(entry):
            return [Line(self.say("recount.done")), *self._winners()]
        if (sets := _limit_set_by(entry)) is not None:
            return [Line(self.say("length.limited" if sets else "length.unlimited", set=sets))]
        if self.just_played and entry is self._log.entries[-1] and not self._log.frozen:
            return NARRATOR.tell(entry.events, self.say, beside_seats=True)
        if entry.kind not in ("amend", "catch_up"):
            return super().tell(entry)
        if self._log.frozen or entry is not self._log.entries[-1]:
            return [Line(self.say("news.amend"))]
        amended, before, say = self._log.state_after(entry.keep), self._before_tap, self.say
        chips = self._hand_overs(before)
        if entry.kind == "catch_up" or not chips:
            chips = [Line(say("amend.caught_up" if entry.kind == "catch_up" else "amend.no_chips"))]
        done = Line(say("amend.done", set=amended.set, round=amended.round.number), rule="kuku.mistake")
        return [done, *chips, *self._one_for_the_cards(settling.standing(before, self._state, say))]

    def label(self, entry: Entry) -> str:
        if _is_recount(entry):
            return self.say.plain("recount.label")
        return super().label(entry) if _limit_set_by(entry) is None else self.say.plain("length.label")

    @cached_property
    def _wound_from(self) -> Entry | None:
        """The tap after which a run of undos and redos began, if the run reaches the latest tap or the one before."""
        entries = self._log.entries
        if not any(entry.kind in _WINDING for entry in entries[-2:]):
            return None
        return next(entries[n] for n in range(len(entries) - 2, -1, -1) if entries[n].kind not in _WINDING)

    @property
    def _before_tap(self) -> State:
        latest, log = self._log.entries[-1], self._log
        if latest.kind == "undo":
            state: State = log.undone[-latest.times].entry.steps[-1].state
        else:
            state = log.done[-2].entry.steps[-1].state if len(log.done) > 1 else log.start
        return state

    def _winding_news(self, start: Entry) -> list[Line]:
        say, log, now = self.say, self._log, self._state
        began, previous = start.steps[-1].state, self._before_tap
        net, step = (settling.chips_between(state, now, say) for state in (began, previous))
        if log.entries[-1].kind == "redo":
            lines = [Line(say("rewind.redone", what=self._quoted(log.done[-1].entry)))]
        else:
            key = "rewind.undone" if len(log.undone) == 1 else "rewind.undone_several"
            lines = [Line(say(key, what=self._quoted(log.undone[-1].entry), n=len(log.undone)))]
        # The condition goes without saying after one undo of a plain move, when every table stands in one place.
        conditional = net != step or (net and (len(log.undone) > 1 or start.kind != "moves"))
        rest = [*self._one_for_the_cards(settling.survival_cards([began, previous], now, say)), *self._winners()]
        if not conditional:
            return [*lines, *self._hand_overs(began), *rest]
        too_many = self._too_many(net, began, most=1) or self._too_many(step, previous, most=1)
        if too_many and self._seats_show(began) and self._seats_show(previous):
            return [*lines, Line(say("rewind.match_seats"), todo=True), *rest]
        since = Line(say("rewind.since", since=self._quoted(start), to_do=self._or_nothing(net)), todo=True)
        each_tap = [Line(say("rewind.each_tap", to_do=self._or_nothing(step)))] if net != step else []
        return [*lines, since, *rest, *each_tap]

    def _hand_overs(self, before: State) -> list[Line]:
        sentences = settling.chips_between(before, self._state, self.say)
        if self._too_many(sentences, before, most=2) and self._seats_show(before):
            sentences = [self.say("rewind.match_seats")]
        return [Line(text, todo=True) for text in sentences]

    def _too_many(self, sentences: Sequence[str], before: State, *, most: int) -> bool:
        amounts = {chips for party, chips in owed(before, self._state).items() if party and chips}
        return len(sentences) > most or len(amounts) > _MOST_AMOUNTS

    def _seats_show(self, before: State) -> bool:
        """Whether every stack that must change has a seat, with its count on it."""
        now = self._state
        changed = {party for party, chips in owed(before, now).items() if party and chips}
        return changed <= set(now.seats) and not any(stacks_due(before, now).values())

    def _one_for_the_cards(self, told: Iterable[Line]) -> list[Line]:
        """When survival cards must be turned both ways, the seats say it more shortly."""
        lines = list(told)
        if sum(each.todo for each in lines) < 2:
            return lines
        return [Line(self.say("amend.cards_as_shown"), todo=True), *(each for each in lines if not each.todo)]

    def _winners(self) -> list[Line]:
        over = not self._log.frozen and self._state.phase == "over"
        return [Line(self.say("amend.winners", who=self._state.leaders))] if over else []

    def _in_case_not_handed_back(self, start: Entry) -> list[Line]:
        """Someone who undoes and logs again at once hides the hand-back before anyone has made it."""
        began = start.steps[-1].state
        if self._log.entries[-1].kind == "catch_up" or not settling.chips_between(began, self._before_tap, self.say):
            return []
        net = settling.chips_between(began, self._state, self.say)
        if self._too_many(net, began, most=1) and self._seats_show(began):
            return [Line(self.say("rewind.match_instead"))]
        return [Line(self.say("rewind.instead", since=self._quoted(start), to_do=self._or_nothing(net)))]

    def _quoted(self, entry: Entry) -> str:
        """Its label holds names, which a browser must not translate. Unlike a name, it may wrap."""
        label = self.label(entry)
        return Markup('<span translate="no">{}</span>').format(label) if self.say.html else label

    def _or_nothing(self, sentences: list[str]) -> str:
        """One to a line."""
        return self.say.join(sentences or [self.say("rewind.nothing")], "<br>" if self.say.html else " ")
