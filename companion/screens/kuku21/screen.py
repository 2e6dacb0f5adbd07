"""Kuku21 on the screen."""

from functools import cached_property
from typing import Any, NamedTuple

from ...games.interface import Illegal, Newcomer, Player
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...games.kuku21.state import going_round
from ...games.kuku21.turns import deck_effects
from ...tables.faces import faces_of
from ...tables.log import events_of
from ...web.views.screen import Offer
from ...words.narrator import Line
from ...words.voice import Voice
from . import coach, forms, news, ring, seats, tracing
from .bookkeeping import BookkeepingScreen
from .lines import line
from .narrator import CARDS, NARRATOR
from .position import Position
from .sample import SAMPLE
from .what_if import Kuku21WhatIf


class Choice(NamedTuple):
    offers: dict[Player, Offer]
    reasons: list[Illegal]


class Kuku21Screen(BookkeepingScreen):
    picture = "kuku21/cards/owl.svg"
    cards = CARDS
    table_styles = ("kuku21/table.css", "kuku21/flat.css")
    board_styles = ("kuku21/table.css", "kuku21/board.css")
    narrator = NARRATOR
    sample = SAMPLE
    faces_in_words = True
    what_if = Kuku21WhatIf()

    @cached_property
    def position(self) -> Position:
        return Position.of(self._state)

    @property
    def turn_by_turn(self) -> bool:
        return bool(self._table.info.settings.get("turn_by_turn"))

    def title(self) -> str:
        state = self._state
        if state.phase == "over":
            return self.say("kuku21.table.over")
        key = "round" if state.round.number else "between_sets"
        if (state.options.sets, state.set_at_hand) != (1, 1):
            key += "_last" if state.in_final_set else "_of" if state.options.sets else ""
        return self.say(f"kuku21.table.{key}", set=state.set_at_hand, sets=state.options.sets, round=state.round.number)

    @property
    def controls(self) -> str:
        """Which controls to show."""
        phase = self._state.phase
        if phase in ("turn", "answer", "draw") and not self.turn_by_turn:
            return "results"
        return phase

    @property
    def by_turns(self) -> bool:
        return self.controls in ("turn", "answer", "draw")

    def sides(self, say: Voice, columns: int) -> list[tuple[seats.Seat, ...]]:
        """The seats along each side of the table, in turn order, with names cut to `columns`."""
        faces, changes = faces_of(self._table.info.people), self._changes_worth_a_tag()
        return ring.sides(seats.seats_of(self._state, changes, faces, say, columns, by_turns=self.by_turns))

    def _changes_worth_a_tag(self) -> dict[Player | None, int]:
        """One chip from everyone is a line in the news, and so is taking it back."""
        log = self._log
        tap = log.undone[0].entry if len(log.undone) == 1 else None if log.undone else self._last
        from_everyone = tap and any(isinstance(event, ev.SetStarted | ev.CeremonyClaimed) for event in tap.events)
        return {p: n for p, n in self.latest_changes().items() if abs(n) > 1 or not from_everyone}

    def podium(self) -> seats.Podium:
        return seats.podium_of(self._state, self.info.results)

    def arrows(self) -> list[ring.Arrow]:
        request = tracing.request_arrow(self._state) if self.by_turns else []
        return request + tracing.cat_arrow(self._state.seats, self._last.events if self._last else ())

    def flights(self) -> str:
        if self.just_played:
            return " ".join(tracing.flights(self._log.entries[-1].events))
        if self.real_chips or not self.begun:
            return ""
        return " ".join(tracing.chips_flying(self._chips.changes(self._log.version - 1)))

    def news(self) -> list[Line]:
        state, say = self._state, self.say
        lines = super().news() if self.begun else [line(say, "hand_out", todo=True, n=state.options.chips)]
        if self.by_turns and not self._putting_right:
            lines += news.next_to_act(state, say)
        return [*lines, *news.reminders(state, lines, self.waiting(), say)]

    def coaching(self) -> list[Line]:
        if self._putting_right:
            return []
        now = self._last.steps if self._last and self._last.kind == "moves" else ()
        earlier = events_of(self._log.steps[: self.length - len(now)])
        return coach.coaching(self._state, earlier, events_of(now), self.say, by_turns=self.by_turns)

    @cached_property
    def _putting_right(self) -> bool:
        """Real chips must be moved before play goes on, and saying how can take all the room."""
        is_handing_back = self.real_chips and not self.just_played and any(self.latest_changes().values())
        return is_handing_back or self._is_dealing_out

    @property
    def has_next_set(self) -> bool:
        return news.has_next_set(self._state)

    def ahead(self) -> tuple[Player, ...]:
        """Those with most chips, unless everyone is level."""
        leaders = self._state.leaders
        return leaders if len(leaders) < len(self._state.seats) else ()

    def absent(self) -> list[Player]:
        """Those at the table who are neither playing nor waiting to."""
        return [p for p, person in self._table.info.people.items() if not person.playing and p not in self._state.seats]

    def waiting(self) -> list[Player]:
        """Those to be dealt in at the next set, as many as there are seats for."""
        arrivals = [p for p in self._table.info.playing if p not in self._state.seats]
        return arrivals[: m.SEATS[-1] - len(self._state.seats)]

    def start_set(self) -> Offer:
        """Newcomers take the last seat, and a leaver goes back to their old neighbour."""
        seated, joins = list(self._state.seats), []
        for player in self.waiting():
            returning = player in self._state.chips
            neighbours = going_round(tuple(self._table.info.people), player) if returning else seated
            after = [p for p in neighbours if p in seated][-1]
            seated.insert(seated.index(after) + 1, player)
            joins.append(m.Join(Newcomer(player), after))
        return self.offer(*joins, m.StartSet())

    @property
    def asked(self) -> Player | None:
        """Whom the request goes to, or would go to. None is the deck."""
        round_ = self._state.round
        return round_.after(round_.turn) if self._state.phase == "turn" and round_.turn else round_.asked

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

    def read_form(self, do: str) -> list[Any]:
        return forms.read_form(do, self.game, self._state)


SCREEN = Kuku21Screen
