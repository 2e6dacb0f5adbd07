"""The coached game. It goes by what is on the table and by the last action, so it gives nothing away.

That is why a rule is explained whenever it applies: to say it only the first time would tell the table
that it had not come up before.
"""

from collections.abc import Sequence

from ...games.interface import Event
from ...games.shy_bear import events as bear
from ...words.narrator import Line
from ...words.voice import Voice
from .choices import Choices

# The rule that an event shows at work. Where an action has several, the first listed here is explained.
_LESSONS = {
    bear.Guessed: ("wrong", "bear.guess.wrong"),
    bear.Opened: ("wrong", "bear.guess.wrong"),
    bear.AcornKept: ("acorn", "bear.acorn.last"),
    bear.WentOut: ("out", "bear.out"),
    bear.LaidDown: ("miss", "bear.ask.miss"),
    bear.Swapped: ("swap", "bear.facing"),
    bear.WentToPlaza: ("hit", "bear.plaza"),
    bear.Recovered: ("recover", "bear.recover"),
    bear.LookedAtHands: ("look", "bear.memory"),
    bear.LookedAtPlaces: ("look", "bear.memory"),
}
# Their own instructions say it all, and need the room.
_SELF_EXPLAINING = {bear.ChestnutPassed, bear.HoneyPassed, bear.AppleShuffled}
_ONLY_ASKING = 2  # Moves, before the other things to do with a turn are brought in.


def advice(choices: Choices, just_now: Sequence[Event], moves: int, say: Voice) -> list[Line]:
    """What to do, and why the last action went as it did. At the deal, the goal comes first."""
    kinds = set(map(type, just_now)) if _SELF_EXPLAINING.isdisjoint(map(type, just_now)) else set()
    lesson = next((each for kind, each in _LESSONS.items() if kind in kinds), None) if moves else ("deal", "bear.goal")
    now = _turn_tip(choices, moves) if choices.cue == "turn" else choices.cue
    lines = [Line(say(f"shy_bear.coach.now.{now}", who=choices.by), todo=True)]
    # In the middle of an effect there is room for one thing only.
    if lesson and choices.controls in ("turn", "no_hand", "last_turn"):
        lines.insert(1 if moves else 0, Line(say(f"shy_bear.coach.after.{lesson[0]}"), rule=lesson[1]))
    return lines


def _turn_tip(choices: Choices, moves: int) -> str:
    """The other things that a turn can be, one at a time."""
    if moves < _ONLY_ASKING:
        return "ask"
    open_now = {
        "swap": not choices.why_not_swap(),
        "show": {"grapes", "insect"} <= set(choices.showable()),
        "guess": True,
        "recover": bool(choices.recoveries()),
    }
    tips = [tip for tip, is_open in open_now.items() if is_open]
    return tips[(moves - _ONLY_ASKING) % len(tips)]
