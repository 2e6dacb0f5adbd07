"""Whether a move may be made now, and if not, which ruling says so."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import assert_never

from ..interface import Illegal, Newcomer, Player
from . import moves as m
from .state import State


def _no(reason: str, rule: str | None, **facts: object) -> Illegal:
    return Illegal(f"kuku21.illegal.{reason}", rule, **facts)


def check(state: State, move: m.KukuMove) -> Illegal | None:
    if state.phase == "over":
        return _no("over", "kuku.game_end")
    if isinstance(move, m.TableMove):
        return _check_arrangement(state, move)
    if state.phase == "between_sets":
        return _no("no_set", "kuku.fee")
    match move:
        case m.Stay() | m.Ask():
            return _must_act(state, move.by, "turn", "kuku.turn")
        case m.Accept() | m.Refuse() | m.Through():
            return _must_act(state, move.by, "answer", "kuku.turn")
        case m.Draw():
            return _must_act(state, move.by, "draw", "kuku.deck")
        case m.Jester():
            return _check_jester(state, move.who)
        case m.Owl():
            return _check_owl(state, move.by)
        case m.Ceremony():
            return _check_ceremony(state, move.by)
        case m.Out():
            if not _results_only(state):
                return _no("turns_logged", "kuku.mid_round_out")
            return _must_be_in_round(state, [move.who])
        case m.Show():
            if state.phase != "showdown":
                return _no("not_showdown", "kuku.showdown")
            if set(move.cards) != set(state.round.playing):
                return _no("show_everyone", "kuku.showdown", who=state.in_round)
            return None
        case m.Outs():
            if state.phase == "showdown" and len(move.who) > 2:
                return _no("too_many_lowest", "kuku.tie")
            return _must_be_in_round(state, move.who)
        case _:
            assert_never(move)


def _results_only(state: State) -> bool:
    return state.round.fresh or state.phase == "results"


def _must_be_seated(state: State, players: Collection[Player]) -> Illegal | None:
    if len(set(players)) < len(players):
        return _no("named_twice", None)
    return next((_no("not_seated", "kuku.come_and_go", who=p) for p in players if p not in state.seats), None)


def _must_be_alive(state: State, players: Collection[Player]) -> Illegal | None:
    dropped = (_no("dropped_out", "kuku.drop_out", who=p) for p in players if p not in state.alive)
    return _must_be_seated(state, players) or next(dropped, None)


def _must_be_in_round(state: State, players: Collection[Player]) -> Illegal | None:
    out = (_no("already_out", "kuku.mid_round_out", who=p) for p in players if p not in state.round.playing)
    return _must_be_alive(state, players) or next(out, None)


def _must_act(state: State, player: Player, phase: str, rule: str) -> Illegal | None:
    if state.phase == phase and state.waiting_for == player:
        return None
    if state.phase in ("showdown", "results"):
        return _no(f"in_{state.phase}", "kuku.showdown" if state.phase == "showdown" else "kuku.round")
    rule = "kuku.deck" if state.phase == "draw" else rule
    return _must_be_in_round(state, [player]) or _no(f"waiting_{state.phase}", rule, who=state.waiting_for)


def _check_jester(state: State, receivers: tuple[Player, ...]) -> Illegal | None:
    match state.round.last_move:
        case m.Accept():
            swappers = state.round.swaps[-1]
            if not set(receivers) <= set(swappers):
                return _no("jester_not_swapper", "kuku.jester.received", who=swappers)
            return _must_be_seated(state, receivers)
        case m.Refuse():
            return _no("jester_blocked", "kuku.jester.blocked")
        case m.Draw():
            return _no("jester_deck", "kuku.jester.deck")
        case _:
            return _no("jester_no_swap", "kuku.jester.received")


def _check_owl(state: State, caller: Player) -> Illegal | None:
    if state.phase == "answer" and state.round.asked == caller:
        return _no("owl_asked", "kuku.owl.asked", who=caller)
    if state.phase in ("answer", "draw"):
        return _no("owl_interrupt", "kuku.owl.interrupt")
    if state.phase != "turn":
        return _no(f"in_{state.phase}", "kuku.owl.call")
    return _must_be_in_round(state, [caller])


def _check_ceremony(state: State, claimant: Player) -> Illegal | None:
    round_ = state.round
    if claimant in round_.claimed:
        return _no("ceremony_twice", "kuku.ceremony.claim", who=claimant)
    if _results_only(state):
        return _must_be_in_round(state, [claimant])
    if state.phase in ("answer", "draw"):
        return _no("ceremony_mid_swap", "kuku.ceremony.claim")
    if claimant in round_.thwarted:
        return _no("ceremony_unsafe", "kuku.ceremony.safe", who=claimant)
    if claimant in round_.given_away:
        return None
    if any(asked == claimant for _, asked in round_.swaps):
        return _no("ceremony_asked", "kuku.ceremony.asked", who=claimant)
    return _no("ceremony_no_swap", "kuku.ceremony.claim", who=claimant)


def _check_arrangement(state: State, move: m.TableMove) -> Illegal | None:
    between_sets = state.phase == "between_sets"
    between_rounds = between_sets or state.round.fresh
    match move:
        case m.StartSet():
            return None if between_sets else _no("set_under_way", "kuku.set")
        case m.Dealer() | m.Overrule() if between_sets:
            return _no("no_set", "kuku.dealer" if isinstance(move, m.Dealer) else "kuku.set")
        case m.Dealer():
            return _must_be_alive(state, [move.who]) if between_rounds else _no("mid_round", "kuku.dealer")
        case m.Overrule():
            if not between_rounds:
                return _no("mid_round", "kuku.mistake")
            return _must_be_seated(state, move.alive) if len(move.alive) >= 2 else _no("too_few_alive", "kuku.set")
        case m.Adjust():
            return _check_adjustment(state, move)
        case m.Join():
            return _check_join(state, move) if between_sets else _no("join_mid_set", "kuku.come_and_go")
        case m.Leave():
            return _must_be_seated(state, [move.who]) if between_rounds else _no("mid_round", "kuku.come_and_go")
        case m.Reseat():
            if not between_rounds:
                return _no("mid_round", "kuku.come_and_go")
            return None if sorted(move.order) == sorted(state.seats) else _no("reseat_everyone", "kuku.come_and_go")
        case m.ChangeOptions():
            return None if between_rounds else _no("mid_round", "kuku.options")
        case m.End():
            return None
        case _:
            assert_never(move)


def _check_adjustment(state: State, move: m.Adjust) -> Illegal | None:
    if move.payer == move.payee:
        return _no("adjust_same", "kuku.mistake")
    if absent := _must_be_seated(state, [p for p in (move.payer, move.payee) if p is not None]):
        return absent
    if move.payer is None:
        return _no("pot_short", "kuku.mistake", n=state.pot) if state.pot < move.chips else None
    has = state.chips[move.payer]
    return _no("player_short", "kuku.mistake", who=move.payer, n=has) if has < move.chips else None


def _check_join(state: State, move: m.Join) -> Illegal | None:
    if move.name in state.seats:
        return _no("already_seated", "kuku.come_and_go", who=move.name)
    if len(state.seats) + 1 not in m.SEATS:
        return _no("table_full", "kuku.setup")
    return _must_be_seated(state, [move.after])


def legal_moves(state: State) -> Iterator[m.KukuMove]:
    return (move for move in _conceivable(state) if check(state, move) is None)


def _conceivable(state: State) -> Iterator[m.KukuMove]:
    yield from (m.StartSet(), m.End(), m.Reseat(state.seats[::-1]), m.Overrule(state.seats, last_set=False))
    yield m.ChangeOptions(m.OptionChanges(all_out="carry_over"))
    yield m.Show(dict(zip(state.in_round, m.NUMBERS[1:], strict=False)))
    for p in state.chips:
        yield from (m.Stay(p), m.Ask(p), m.Accept(p), m.Through(p), m.Draw(p), m.Owl(p), m.Ceremony(p))
        yield from (m.Jester((p,)), m.Out(p), m.Outs((p,)), m.Dealer(p), m.Leave(p))
        yield from (m.Adjust(p, None, 1), m.Adjust(None, p, 1), m.Join(Newcomer(p), state.seats[-1]))
    if actor := state.waiting_for:
        yield from (m.Refuse(actor, 6), m.Refuse(actor, 18), m.Refuse(actor, 20))
        yield from (m.Through(actor, 11), m.Through(actor, 19))
        yield from (m.Draw(actor, number) for number in m.NUMBERS)
    for pair in combinations(state.in_round, 2):
        yield from (m.Jester(pair), m.Outs(pair))
