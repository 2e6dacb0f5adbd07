"""Commands about a table's people."""

from ..games.interface import Player, Problem
from ..groups.enrolling import as_guest, handed_over, has_result, losing_name, nicknamed
from ..tables import name_lists, seating
from ..tables.faces import ANIMALS, choose_face
from ..tables.info import TableInfo
from ..tables.refusals import Outdated
from .command import Actor, Change, Command
from .table import Table


class AddPeople(Command):
    typed: str
    is_one_name: bool = False  # A regular's button gives one name, which may have a comma in it.

    def apply(self, table: Table, actor: Actor) -> Change:
        add = seating.give_seat if self.is_one_name else name_lists.add_people
        return Change(add(table.info, self.typed))


class AboutPerson(Command):
    person: str
    was: str | None  # Whom the sender took them for, in case they have been renamed since.

    def changed(self, table: Table, player: Player) -> TableInfo:
        raise NotImplementedError

    def apply(self, table: Table, actor: Actor) -> Change:
        player = seating.known(table.info, self.person)
        info = self.changed(table, player)
        if info != table.info and self.was not in (None, table.info.people[player].name):
            raise Outdated("outdated.name", who=player)
        return Change(info)


class WhoIsMeant(Problem):
    """A regular's seat is being renamed: to a nickname, or for someone else?"""


class Rename(AboutPerson):
    name: str
    is_same_person: bool | None = None  # The sender's answer, once they have been asked.

    def changed(self, table: Table, player: Player) -> TableInfo:
        info, renamed = table.info, seating.rename(table.info, player, self.name)
        roster = table.store.groups.roster(info.group or "")
        if not (regular := losing_name(roster, info, player, self.name)):
            return renamed
        if self.is_same_person:
            return nicknamed(info, player, self.name)
        is_plain = roster.meant_by(self.name) and not has_result(info, player)
        if self.is_same_person is None and not is_plain:
            raise WhoIsMeant("group.who_is_meant", new=self.name, old=regular.name)
        return handed_over(info, player, self.name)


class SetPlaying(AboutPerson):
    plays: bool

    def changed(self, table: Table, player: Player) -> TableInfo:
        info, others = table.info, set(table.info.playing) - {player}
        in_play = not (info.plan or info.games[-1].winners is not None or table.log.frozen)
        if not self.plays and in_play and player in table.log.game.seated(table.log.state):
            raise Outdated("table.already_started")
        return seating.set_playing(info, others | {player} if self.plays else others)


class SetGuest(AboutPerson):
    is_guest: bool

    def changed(self, table: Table, player: Player) -> TableInfo:
        return as_guest(table.info, player, self.is_guest)


class RemovePerson(AboutPerson):
    def apply(self, table: Table, actor: Actor) -> Change:
        return super().apply(table, actor) if self.person in table.info.people else Change(table.info)

    def changed(self, table: Table, player: Player) -> TableInfo:
        if table.has_played(player):
            raise Problem("table.has_played", who=player)
        return seating.remove_person(table.info, player)


class ChooseFace(Command):
    person: str
    animal: str

    def apply(self, table: Table, actor: Actor) -> Change:
        if self.animal not in ANIMALS:
            raise Problem("form.incomplete")
        return Change(choose_face(table.info, seating.known(table.info, self.person), ANIMALS.index(self.animal)))
