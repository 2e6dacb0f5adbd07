"""A first game, talked through: what to do now, and each rule at the moment when it first matters."""

from collections.abc import Iterator, Sequence

from ...games.interface import Event
from ...games.kuku21 import events as ev
from ...games.kuku21.state import LAST_PAYING_ROUND, State
from ...words.narrator import Line
from ...words.voice import Voice

RULINGS = {
    "goal": "kuku.goal",
    "survival_card": "kuku.setup",
    "shuffle": "kuku.setup",
    "pot": "kuku.pot",
    "next_set": "kuku.set",
    "until_broke": "kuku.cannot_pay",
    "until_set": "kuku.length",
    "last_set": "kuku.game_end",
    "look": "kuku.round",
    "turns": "kuku.turn",
    "again": "kuku.turn",
    "lowest": "kuku.showdown",
    "effects": "kuku.plain",
    "first_out": "kuku.penalty",
    "used_cards": "kuku.reshuffle",
    "mid_round": "kuku.mid_round_out",
    "twelve": "kuku.ceremony.claim",
    "survival": "kuku.drop_out",
    "survivor": "kuku.pot",
    "skip_dropped": "kuku.drop_out",
    "discards": "kuku.reshuffle",
    "ceremony": "kuku.ceremony.claim",
    "skip_out": "kuku.mid_round_out",
    "goes_on": "kuku.showdown",
    "turn": "kuku.turn",
    "last_turn": "kuku.deck",
    "answer": "kuku.optional",
    "draw": "kuku.deck",
    "jester": "kuku.jester.received",
    "showdown": "kuku.showdown",
    "drawn_jester": "kuku.jester.deck",
}
_FIRSTS = {
    "last_set": ("last_set",),
    "ceremony": ("ceremony",),
    "first_out": ("first_out", "used_cards"),
    "survival": ("survival", "survivor"),
}
_SHOWDOWN = ("showdown", "drawn_jester")


def coaching(state: State, earlier: Sequence[Event], now: Sequence[Event], say: Voice, *, by_turns: bool) -> list[Line]:
    """Tips of two lines each, of which the first matters most.

    `now` is what the last tap did, and `earlier` all that came before it.
    """
    round_ = state.round
    asked = round_.asked or (round_.turn and round_.after(round_.turn))
    facts = {"dealer": state.dealer, "who": round_.turn, "asked": asked, "sets": state.options.sets}
    if state.phase == "over":
        return []
    if state.phase == "between_sets":
        topics = list(_between_sets(state))
    else:
        rules = list(_new_rules(state, earlier, now))
        topics = [*rules, *(_in_a_turn(state, now, rules) if by_turns else _in_a_round(state, rules))]
    return [Line(say(f"kuku21.coach.{topic}", **facts), rule=RULINGS[topic]) for topic in topics]


def _between_sets(state: State) -> Iterator[str]:
    if not state.set:
        yield from ("goal", "survival_card", "shuffle")
        return
    if state.set == 1 and not state.pot:
        yield "pot"
    yield "next_set"
    yield "last_set" if state.in_final_set else "until_set" if state.options.sets else "until_broke"


def _new_rules(state: State, earlier: Sequence[Event], now: Sequence[Event]) -> Iterator[str]:
    """What the last tap brought up for the first time."""

    def firsts(events: Sequence[Event]) -> set[str]:
        return {topic for event in events if (topic := _topic_of(event))}

    new = firsts(now) - firsts(earlier)
    # The limit on sets can make a set the last, as well as someone who cannot pay.
    if state.in_final_set and state.set > 1 and any(isinstance(event, ev.SetStarted) for event in now):
        new.add("last_set")
    if state.last_set:
        new.discard("first_out")  # Whoever could not pay is not dealt in again.
    yield from (topic for first, topics in _FIRSTS.items() if first in new for topic in topics)


def _topic_of(event: Event) -> str | None:
    match event:
        case ev.CeremonyClaimed():
            return "ceremony"
        case ev.RoundStarted() if event.round == 2:
            return "first_out"
        case ev.RoundStarted() if event.round == LAST_PAYING_ROUND + 1:
            return "survival"
        case ev.CouldNotPay():
            return "last_set"
    return None


def _in_a_round(state: State, rules: Sequence[str]) -> Iterator[str]:
    """The table logs only results, so one screen has to see it through a whole round."""
    someone_is_out = len(state.round.playing) < len(state.round.order)
    if state.phase == "showdown":
        yield from _SHOWDOWN
    elif not state.round.fresh:
        yield from ("skip_out", "goes_on") if someone_is_out and not rules else ("goes_on",)
    elif (state.set, state.round.number) == (1, 1) and not rules:
        yield from ("look", "turns", "lowest", "effects")
    else:
        if not rules and len(state.alive) < len(state.seats):
            yield "skip_dropped"
        if not rules:
            yield "again"
        if state.set == 1 and state.penalty and "last_set" not in rules:
            yield "mid_round" if state.round.number == 2 else "twelve"
        elif not rules:
            yield "discards"


def _in_a_turn(state: State, now: Sequence[Event], rules: Sequence[str]) -> Iterator[str]:
    if (state.set, state.round.number, state.round.fresh) == (1, 1, True):
        yield "look"
    if not rules and any(isinstance(event, ev.Swapped) and event.other for event in now[-1:]):
        yield "jester"
    if state.phase == "turn":
        yield "turn" if state.round.turn and state.round.after(state.round.turn) else "last_turn"
    elif state.phase == "showdown":
        yield from _SHOWDOWN
    else:
        yield "goes_on" if state.phase == "results" else state.phase
