"""Kuku21's cards, options and moves, as the record format spells them."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import force_setattr, replace

from ..interface import Move, Newcomer, Options, Player

JESTER, LOVERS, HOUSE, CEREMONY, CAT, HORSE, HUMAN, OWL = 1, 6, 11, 12, 18, 19, 20, 21
NUMBERS = range(1, 22)
SEATS = range(2, 13)
MOST_SETS = 99

Number = Annotated[int, Meta(ge=1, le=21)]
Stack = Annotated[int, Meta(ge=1, le=999)]
SetLimit = Annotated[int, Meta(ge=0, le=MOST_SETS)]  # 0 is no limit.
Several = Annotated[tuple[Player, ...], Meta(min_length=1)]

CeremonyPayers = Literal["everyone", "living"]
GameEnd = Literal["cannot_pay", "zero_chips"]
AllOut = Literal["replay", "carry_over"]
DeckOwl = Literal["swaps", "refuses"]


class TableOptions(Options, frozen=True):
    chips: Stack = 15
    sets: SetLimit = 0
    ceremony_payers: CeremonyPayers = "everyone"
    game_end: GameEnd = "cannot_pay"
    all_out: AllOut = "replay"
    deck_owl: DeckOwl = "swaps"

    def for_rematch(self, opening: "Options") -> "TableOptions":
        """Calling a set the last is about that game alone."""
        assert isinstance(opening, TableOptions)
        return replace(self, sets=opening.sets)


class OptionChanges(Struct, frozen=True, forbid_unknown_fields=True):
    sets: SetLimit | UnsetType = UNSET
    ceremony_payers: CeremonyPayers | UnsetType = UNSET
    game_end: GameEnd | UnsetType = UNSET
    all_out: AllOut | UnsetType = UNSET
    deck_owl: DeckOwl | UnsetType = UNSET


class StartSet(Move, frozen=True, tag="start_set"):
    pass


class Dealer(Move, frozen=True, tag="dealer"):
    who: Player


class Stay(Move, frozen=True, tag="stay"):
    by: Player


class Ask(Move, frozen=True, tag="ask"):
    by: Player


class Accept(Move, frozen=True, tag="accept"):
    by: Player


class Refuse(Move, frozen=True, tag="refuse"):
    by: Player
    card: Literal[6, 18, 20]


class Through(Move, frozen=True, tag="through"):
    by: Player
    card: Literal[11, 19] | None = None


class Draw(Move, frozen=True, tag="draw"):
    by: Player
    card: Number | None = None


class Jester(Move, frozen=True, tag="jester"):
    who: Several


class Ceremony(Move, frozen=True, tag="ceremony"):
    by: Player


class Out(Move, frozen=True, tag="out"):
    who: Player


class Owl(Move, frozen=True, tag="owl"):
    by: Player


class Show(Move, frozen=True, tag="show"):
    cards: dict[Player, Number]


class Outs(Move, frozen=True, tag="outs"):
    who: Several


class Adjust(Move, frozen=True, tag="adjust"):
    payer: Player | None = field(name="from")
    payee: Player | None = field(name="to")
    chips: Annotated[int, Meta(ge=1)]
    note: Annotated[str, Meta(max_length=1000)] | None = None
    recount: Any = False  # True if the chips were counted, and the ledger follows them.

    def __post_init__(self) -> None:
        # Record format 1 ignores unknown keys, so a record may have a "recount" of its own, with any value.
        force_setattr(self, "recount", self.recount is True)


class Join(Move, frozen=True, tag="join"):
    name: Newcomer
    after: Player
    chips: Stack | None = None


class Leave(Move, frozen=True, tag="leave"):
    who: Player


class Reseat(Move, frozen=True, tag="reseat"):
    order: tuple[Player, ...]


class ChangeOptions(Move, frozen=True, tag="options"):
    set: OptionChanges


class Overrule(Move, frozen=True, tag="overrule"):
    alive: tuple[Player, ...]
    last_set: bool


class End(Move, frozen=True, tag="end"):
    pass


TurnMove = Stay | Ask | Accept | Refuse | Through | Draw | Jester | Owl
ResultMove = Ceremony | Out | Show | Outs
TableMove = StartSet | Dealer | Adjust | Join | Leave | Reseat | ChangeOptions | Overrule | End
KukuMove = TurnMove | ResultMove | TableMove
