"""The private notebook's page. It is made for one device, apart from the live view that the table shares."""

from collections.abc import Iterable
from typing import NamedTuple

from ...games.interface import Player, Term
from ...games.shy_bear import Spot
from ...games.shy_bear.cards import Card
from ...games.shy_bear.moves import TurnMove
from ...games.shy_bear.notebook import Mark, Notebook, Seen
from ...games.shy_bear.sightings import Sighting
from ...tables.log import Log
from ...words.voice import Voice
from .marks import StoredMarks
from .narrator import NARRATOR
from .suspects import suspects


class Glimpse(NamedTuple):
    """Some cards that the player holds or has just seen."""

    id: str
    label: str
    marked: list[Card]
    worked_out: list[Card]  # Certain without a mark of their own.
    blanks: int
    possible: tuple[Card, ...]


class MarkLine(NamedTuple):
    id: str
    when: str
    label: str
    card: Card


class NotebookPage:
    def __init__(
        self, stored: StoredMarks, notebook: Notebook, log: Log, player: Player, say: Voice, *, is_shared: bool
    ) -> None:
        self._stored, self._say = stored, say
        self.player, self.is_shared = player, is_shared
        where = notebook.whereabouts()
        self.foods = [card for card, spots in where.items() if Spot("food") in spots]

        shown = [*_just_seen(stored, log, player), *stored.timeline.holding()]
        seen = notebook.seen(shown)
        rows = [(each, self._row(each, seen[each], notebook.marks)) for each in shown]
        # A card that went by is worth a row only if there is something to say about it.
        self.rows = [row for each, row in rows if each.kind == "held" or row.blanks or row.marked]

        def told(move: int) -> str:
            return NARRATOR.tell(log.steps[move - 1].events, say)[0].text

        self.suspects = suspects(notebook.crossed, where, told, say)
        self.marks = self.lines(notebook.marks)
        self.clashes = [(clash.move and told(clash.move), self.lines(clash.marks)) for clash in notebook.clashes]

    def asking(self, wanted: str | None) -> Glimpse | None:
        """The row whose cards to offer: `wanted` if it has a blank, or else the first that has. Or "none"."""
        open_rows = [row for row in self.rows if row.blanks and wanted != "none"]
        return next((row for row in open_rows if row.id == wanted), next(iter(open_rows), None))

    def lines(self, marks: Iterable[Mark]) -> list[MarkLine]:
        return [
            MarkLine(self._stored.ids[sighting], self._when(sighting), self._label(sighting), card)
            for sighting, card in sorted(marks, key=lambda mark: -mark.sighting.move)
        ]

    def _row(self, sighting: Sighting, seen: Seen, marks: list[Mark]) -> Glimpse:
        marked = [mark.card for mark in marks if mark.sighting == sighting]
        return Glimpse(
            self._stored.ids[sighting],
            self._label(sighting),
            marked,
            [card for card in seen.sure if card not in marked],
            len(sighting.slots) - len(seen.sure),
            tuple(card for card in seen.possible if card not in seen.sure),
        )

    def _when(self, sighting: Sighting) -> str:
        return self._say("shy_bear.notebook.at_move" if sighting.move else "shy_bear.notebook.at_deal", n=sighting.move)

    def _label(self, sighting: Sighting) -> str:
        return name_sighting(sighting, self.player, self._say)


def name_sighting(sighting: Sighting, seer: Player, say: Voice) -> str:
    """To the player who saw the cards."""
    spot = sighting.spot
    if sighting.kind == "held":
        return say(f"shy_bear.sighting.{spot.kind}", n=len(sighting.slots))
    place = say(f"shy_bear.pile.{spot.kind}", number=spot.table)
    if spot.of and spot.of != seer:
        place = say("shy_bear.sighting.theirs", who=spot.of, pile=Term(f"shy_bear.pile.{spot.kind}"))
    return say(f"shy_bear.sighting.{sighting.kind}", place=place)


def _just_seen(stored: StoredMarks, log: Log, player: Player) -> list[Sighting]:
    """Play does not wait for the notebook, so what went by stays on offer for a round, or until their next turn."""
    own_turns = [step.number for step in log.steps if isinstance(step.move, TurnMove) and step.move.by == player]
    since = min([len(log.steps) - len(log.players) + 1, *own_turns[-1:]])
    return [each for each in stored.timeline.sightings if each.kind != "held" and each.move >= since]
