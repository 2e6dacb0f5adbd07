"""Shy Bear's own commands: allowing a notebook, and writing in it."""

import time

from ...games.interface import Player, Problem
from ...games.shy_bear import SHY_BEAR
from ...games.shy_bear.cards import CARDS, card_name
from ...games.shy_bear.notebook import Mark, Notebook
from ...play.command import Actor, Announcement, Change, Role
from ...play.moves import InGame, open_log
from ...play.table import Table
from ...tables import seating
from ...tables.info import GameInfo, TableInfo
from ...tables.refusals import Forbidden
from .marks import StoredMarks

NOTEBOOK = "notebook"  # Its name among a game's aids.


class MarkRefused(Problem):
    """`sighting` is the one to ask about again, and `against` the marks that are to blame."""

    sighting: str | None = None
    against: tuple[Mark, ...] = ()


def notebook_holder(game: GameInfo) -> Player | None:
    return next((player for player, aid in game.aids.items() if aid == NOTEBOOK), None)


def game_in_play(table: Table) -> GameInfo:
    if table.info.plan or table.info.game_id != SHY_BEAR.id or table.log.frozen:
        raise Problem("refusal.sheet_gone")
    return table.info.games[-1]


def notebook_on(info: TableInfo, device: str) -> Player | None:
    """Its holder, if this is the device that the table agreed to."""
    holder = notebook_holder(info.games[-1])
    return holder if holder and info.person_on(device) == holder and info.devices[device].aided else None


class GrantNotebook(InGame):
    """To `person`, or to nobody, in place of the holder whom the sender saw."""

    person: Player | None
    before: Player | None
    phone: int = 0  # Which of those in their seat, counting from the first to take it.

    def apply(self, table: Table, actor: Actor) -> Change:
        info, holder, device = table.info, notebook_holder(game_in_play(table)), None
        if self.person not in (None, *open_log(table).players):
            raise Problem("table.no_such_person")
        if self.person:
            device = self._device(table, actor, self.person)
            info = seating.with_aid_on(info, device).with_last_game(aids={self.person: NOTEBOOK})
        else:
            info = info.with_last_game(aids={})
        if info == table.info:
            return Change(info)
        if self.before != holder:
            raise Problem("refusal.sheet_gone")
        if self.person and device and (self.phone or self.person == holder):
            return Change(seating.with_alert(info, "shy_bear.notebook.other_phone", self.person, device, time.time()))
        key = "handed_on" if self.person and holder else "granted" if self.person else "taken_back"
        told = Announcement(f"shy_bear.notebook.{key}", {"who": self.person, "before": holder})
        return Change(info, announcement=told)

    def _device(self, table: Table, actor: Actor, person: Player) -> str:
        phones = seating.devices_of(table.info, person)
        if not 0 <= self.phone < len(phones):
            raise Problem("shy_bear.notebook.no_phone", who=person)
        # A phone that has taken somebody's seat cannot also be the table that agrees to it.
        if self.phone and phones[self.phone] == actor.device and table.role_of(actor.device) < Role.HOST:
            raise Forbidden("shy_bear.notebook.ask_another")
        return phones[self.phone]


class WriteMark(InGame):
    """Note that a sighting was of this card, or rub that out."""

    sighting: str
    card: str
    rubs_out: bool = False

    def apply(self, table: Table, actor: Actor) -> Change:
        game_in_play(table)
        open_log(table)
        if (owner := notebook_on(table.info, actor.device)) is None:
            raise Forbidden("refusal.sheet_gone")
        if (card := next((card for card in CARDS if card == self.card), None)) is None:
            raise Problem("form.incomplete")
        stored = StoredMarks(table, actor.device, owner)
        if self.sighting not in stored.sightings:
            raise MarkRefused("shy_bear.notebook.too_late")
        wanted = Mark(stored.sightings[self.sighting], card)
        marks = [each for each in stored.read() if each != wanted] if self.rubs_out else self._with(wanted, stored)
        return Change(stored.table_with(marks), is_private=True)

    def _with(self, wanted: Mark, stored: StoredMarks) -> list[Mark]:
        marks = stored.read()
        believed = Notebook(stored.timeline, marks).marks
        if clashes := Notebook(stored.timeline, dict.fromkeys([*believed, wanted])).clashes:
            against = tuple(each for each in clashes[0].marks if each != wanted)
            why = "against_marks" if against else "impossible"
            refusal = MarkRefused(f"shy_bear.notebook.{why}", card=card_name(wanted.card))
            refusal.sighting, refusal.against = self.sighting, against
            raise refusal
        # The new mark takes the place of any on the same cards that had been set aside.
        others = [each for each in marks if each in believed or each.sighting != wanted.sighting]
        return list(dict.fromkeys([*others, wanted]))
