"""Shy Bear's own commands: family play, allowing a notebook, and writing in it."""

import time

from msgspec.structs import replace

from ...games.interface import Player, Problem
from ...games.shy_bear import SHY_BEAR
from ...games.shy_bear.cards import CARDS, card_name
from ...games.shy_bear.notebook import Mark, Notebook
from ...play.command import Actor, Announcement, Change, Command, Role
from ...play.moves import InGame, open_log
from ...play.table import Table
from ...tables import lobby, seating
from ...tables.info import GameInfo, TableInfo
from ...tables.refusals import Forbidden, Outdated
from ...tables.seen import Subject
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
    return holder if holder and seating.aid_opens_on(info, holder, device) else None


def is_shared(info: TableInfo, holder: Player, device: str) -> bool:
    """Whether the other players look at this phone too."""
    others = set(info.games[-1].players) - {holder}
    return info.person_on(device) != holder or not all(seating.devices_of(info, other) for other in others)


def _device_for(table: Table, actor: Actor, person: Player, phone: int = 0) -> str:
    """One of those in their seat. Someone with none uses the phone that the table agreed on."""
    phones = seating.devices_of(table.info, person) or [key for key in table.info.devices if key == actor.device]
    if not 0 <= phone < len(phones):
        raise Problem("shy_bear.notebook.no_phone", who=person)
    # A phone that has taken somebody's seat cannot also be the table that agrees to it.
    if phone and phones[phone] == actor.device and table.role_of(actor.device) < Role.HOST:
        raise Forbidden("shy_bear.notebook.ask_another")
    return phones[phone]


class ChooseFamilyPlay(Command):
    """Turning it off goes back to the box's rules."""

    on: bool
    child: Player | None = None  # Who gets the notebook.
    has_helper: bool = False  # Someone who is not playing can check the food.

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "game", "options")

    def apply(self, table: Table, actor: Actor) -> Change:
        info, child = table.info, self.child if self.on else None
        if info.game_id != SHY_BEAR.id:
            raise Outdated("outdated.game")
        edition, wrong_guess = "liberation" if self.on else "original", "miss" if self.on and self.has_helper else "out"
        info = lobby.choose_options(info, {"edition": edition, "wrong_guess": wrong_guess})
        if child:
            if seating.known(info, child) not in info.playing:
                raise Problem("table.not_playing", who=child)
            info = seating.with_aid_on(info, child, _device_for(table, actor, child))
        assert info.plan
        plan = replace(info.plan, aids={child: NOTEBOOK} if child else {})
        return Change(replace(info, plan=plan, settings=info.settings | {"family": self.on}))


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
            device = _device_for(table, actor, self.person, self.phone)
            info = seating.with_aid_on(info, self.person, device).with_last_game(aids={self.person: NOTEBOOK})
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


class WriteMark(InGame):
    """Note that a sighting was of this card, or rub that out. With no card, all of its marks are rubbed out."""

    sighting: str
    card: str
    rubs_out: bool = False

    def apply(self, table: Table, actor: Actor) -> Change:
        game_in_play(table)
        open_log(table)
        if (owner := notebook_on(table.info, actor.device)) is None:
            raise Forbidden("refusal.sheet_gone")
        card = next((card for card in CARDS if card == self.card), None)
        if card is None and (self.card or not self.rubs_out):
            raise Problem("form.incomplete")
        stored = StoredMarks(table, actor.device, owner)
        if self.sighting not in stored.sightings:
            raise MarkRefused("shy_bear.notebook.too_late")
        sighting = stored.sightings[self.sighting]
        if card and not self.rubs_out:
            marks = self._with(Mark(sighting, card), stored)
        else:
            marks = [each for each in stored.read() if each != Mark(sighting, card or each.card)]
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
