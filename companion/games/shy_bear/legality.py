"""What may be done now. It is given the layout alone, so it cannot leak a deduction."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, combinations_with_replacement, product

from ..interface import Illegal, Player
from .cards import CARDS, LOOK_CARDS, SWAP_CARDS, Card, card_name
from .moves import FACINGS, Ask, End, Guess, Look, Open, Pass, Place, Recover, Reveal, ShyBearMove, Swap, TurnMove
from .state import HAND_LIMIT, Layout, Spot


def check(layout: Layout, move: ShyBearMove) -> Illegal | None:
    if layout.phase == "over":
        return _no("over", None)
    if isinstance(move, End):
        return None
    if layout.looking:
        return _check_look(layout, move, *layout.looking)
    if layout.phase == "pass":
        return _check_pass(layout, move)
    if layout.phase == "open":
        return _check_open(layout, move)
    match move:
        case Look():
            return _no("no_look", "bear.insect" if move.hands is None else "bear.grapes")
        case Pass():
            return _no("no_pass", "bear.chestnut")
        case Open():
            return _no("no_open", "bear.guess.wrong")
    return _check_actor(layout, move) or _check_action(layout, move)


def legal_moves(layout: Layout) -> Iterator[ShyBearMove]:
    return (move for move in _conceivable_moves(layout) if check(layout, move) is None)


def _conceivable_moves(layout: Layout) -> Iterator[ShyBearMove]:
    by = layout.waiting_for or layout.turn
    if layout.phase == "turn":
        for of, card in product(layout.players, CARDS):
            yield from (Ask(by, of, card, True), Ask(by, of, card, True, "known"), Ask(by, of, card, False))
        yield from (Swap(by, place, card) for place in layout.places() for card in (None, *SWAP_CARDS))
        yield from (Reveal(by, card) for card in CARDS)
        yield from (Recover(by, facing) for facing in FACINGS)
        yield from (Guess(by, card, right) for card in CARDS for right in (True, False))
    elif layout.phase == "look":
        for count in range(3):
            yield from (Look(by, hands=hands) for hands in combinations_with_replacement(layout.players, count))
            yield from (Look(by, places=places) for places in combinations_with_replacement(layout.places(), count))
    elif layout.phase == "pass":
        choosers = layout.chestnut_choosers()
        for facings in product(FACINGS, repeat=len(choosers)):
            yield Pass(dict(zip(choosers, facings, strict=True)))
    elif layout.phase == "open":
        yield from (Open(by, cards) for cards in combinations(CARDS, len(layout.held(by))))
    yield End()


def _no(key: str, rule: str | None, **facts: object) -> Illegal:
    return Illegal(f"shy_bear.illegal.{key}", rule, **facts)


def _check_actor(layout: Layout, move: TurnMove) -> Illegal | None:
    status = layout.statuses.get(move.by)
    if status == "out":
        return _no("out", "bear.out", who=move.by)
    if move.by != layout.turn:
        return _no("turn", "bear.turn", who=layout.turn)
    if status == "last_chance":
        return None if isinstance(move, Ask | Guess) else _no("last_chance", "bear.acorn.last", who=move.by)
    if not layout.hand(move.by) and not isinstance(move, Recover):
        return _no("no_hand", "bear.action_right", who=move.by)
    return None


def _check_action(layout: Layout, move: TurnMove) -> Illegal | None:
    match move:
        case Ask():
            return _check_ask(layout, move)
        case Swap():
            return _check_swap(layout, move)
        case Reveal():
            return _check_reveal(layout, move.card)
        case Recover():
            return _check_recover(layout, move)
        case Guess():
            return _check_hidden(layout, [move.card])


def _check_hidden(layout: Layout, cards: Iterable[Card], rule: str | None = None) -> Illegal | None:
    for card in cards:
        if layout.is_face_up(card):
            lies_by = "bear.plaza" if card in layout.plaza else "bear.acorn"
            return _no("face_up", rule or lies_by, card=card_name(card))
    return None


def _check_ask(layout: Layout, move: Ask) -> Illegal | None:
    if move.of == move.by:
        return _no("ask_self", "bear.ask")
    if layout.statuses.get(move.of) == "out":
        return _no("out", "bear.ask.reach", who=move.of)
    if move.source == "known" and layout.options.questions_reach == "hand":
        return _no("hand_only", "bear.ask.reach")
    if not layout.within_reach(move.of):
        return _no("out_of_reach", "bear.ask.reach", who=move.of)
    if move.source == "known" and not move.hit:
        return _no("miss_from", "bear.ask.miss")
    if move.hit and not layout.pile(Spot(move.source, move.of)):
        return _no(f"none_{move.source}", "bear.ask.reach", who=move.of)
    return _check_hidden(layout, [move.card], "bear.ask.bluff")


def _check_swap(layout: Layout, move: Swap) -> Illegal | None:
    if not layout.places():
        return _no("nothing_face_down", "bear.swap.targets")
    if refusal := _check_places(layout, [move.place], "bear.swap.targets"):
        return refusal
    if move.card is None:
        return _no("no_swap_card", "bear.swap") if all(map(layout.is_face_up, SWAP_CARDS)) else None
    if move.card not in SWAP_CARDS:
        return _no("not_a_swap_card", "bear.swap", card=card_name(move.card))
    return _check_hidden(layout, [move.card])


def _check_places(layout: Layout, places: Iterable[Place], rule: str) -> Illegal | None:
    for place, wanted in Counter(places).items():
        there = len(layout.pile(Spot.at(place)))
        if not there:
            return _no(f"none_{place.facing}", rule, who=place.of) if place.of else _no("no_spare", rule)
        if there < wanted:
            return _no("one_there", rule)
    return None


def _check_reveal(layout: Layout, card: Card) -> Illegal | None:
    if card in SWAP_CARDS:
        return _no("swap_only", "bear.swap", card=card_name(card))
    if card not in LOOK_CARDS and layout.options.edition == "original":
        return _no("hit_only", "bear.edition.original", card=card_name(card))
    return _check_hidden(layout, [card])


def _check_recover(layout: Layout, move: Recover) -> Illegal | None:
    if len(layout.hand(move.by)) >= HAND_LIMIT:
        return _no("hand_full", "bear.hand_limit", who=move.by)
    return _check_places(layout, [Place(of=move.by, facing=move.facing)], "bear.recover")


def _check_look(layout: Layout, move: ShyBearMove, looker: Player, card: Card) -> Illegal | None:
    rule = "bear.grapes" if card == "grapes" else "bear.insect"
    if not isinstance(move, Look) or move.by != looker:
        return _no("look_first", rule, who=looker, card=card_name(card))
    if card == "insect":
        if move.places is None or move.hands:
            return _no("insect_places", rule)
        return _check_places(layout, move.places, rule)
    if move.hands is None or move.places or looker in move.hands:
        return _no("grapes_hands", rule)
    for player, wanted in Counter(move.hands).items():
        if len(layout.hand(player)) < wanted:
            return _no("one_in_hand" if layout.hand(player) else "none_hand", rule, who=player)
    return None


def _check_pass(layout: Layout, move: ShyBearMove) -> Illegal | None:
    choosers = layout.chestnut_choosers()
    if not isinstance(move, Pass):
        return _no("pass_first", "bear.chestnut", who=choosers)
    if set(move.facing) != set(choosers):
        return _no("pass_who", "bear.chestnut.who", who=choosers)
    return None


def _check_open(layout: Layout, move: ShyBearMove) -> Illegal | None:
    if not isinstance(move, Open) or move.by != layout.turn:
        return _no("open_first", "bear.guess.wrong", who=layout.turn)
    if len(set(move.cards)) < len(move.cards):
        return _no("open_twice", "bear.guess.wrong")
    if len(move.cards) != (held := len(layout.held(move.by))):
        return _no("open_count", "bear.guess.wrong", who=move.by, n=held)
    return _check_hidden(layout, move.cards)
