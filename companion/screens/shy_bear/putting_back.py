"""What an undo or a redo means for Shy Bear's real cards.

It tells only of cards that moved, since an older question or look must stay a secret of the memory game.
"""

from collections.abc import Iterable, Iterator, Sequence

from ...games.interface import Event
from ...games.shy_bear import events as bear
from ...games.shy_bear.cards import card_name
from ...tables.log import Entry, Log
from ...words.narrator import Line
from ...words.voice import Voice
from .narrator import NARRATOR, name_place

_MOVES_NO_CARD = bear.LookedAtPlaces | bear.MayLook | bear.MustChooseFacing


def after_undo(log: Log, say: Voice) -> list[Line]:
    undone = (change.entry for change in log.undone[-log.entries[-1].times :])
    return [Line(text, todo=True) for text in _put_back(undone, say)]


def after_redo(events: Sequence[Event], say: Voice) -> list[Line]:
    moving = [event for event in events if not isinstance(event, _MOVES_NO_CARD) and not _looks_at_one_hand(event)]
    return [line for line in NARRATOR.tell(moving, say) if line.todo]


def if_none_moved_yet(log: Log, say: Voice) -> list[Line]:
    """For a table that waits until a run of undos and redos is over."""
    latest = log.entries[-1]
    if log.entries[-2].kind not in ("undo", "redo"):
        return []
    net = _put_back((change.entry for change in log.undone), say)
    if latest.kind == "redo":
        is_the_same = not net and not _put_back([log.done[-1].entry], say)
    else:
        is_the_same = net == [line.text for line in after_undo(log, say)]
    to_do = say.sentences(net or [say("shy_bear.back.nothing")])
    return [] if is_the_same else [Line(say("shy_bear.back.instead", to_do=to_do))]


def _looks_at_one_hand(event: Event) -> bool:
    return isinstance(event, bear.LookedAtHands) and len(set(event.hands)) < 2


def _put_back(entries: Iterable[Entry], say: Voice) -> list[str]:
    """The latest entry comes first."""
    return [text for entry in entries for step in reversed(entry.steps) for text in _reversed(step.events, say)]


def _reversed(events: Sequence[Event], say: Voice) -> Iterator[str]:
    def words(key: str, **facts: object) -> str:
        return say(f"shy_bear.back.{key}", **facts)

    lay = "upright" if isinstance(events[0], bear.Asked) and events[0].upright else "hand"
    for event in reversed(events):
        match event:
            case bear.LaidDown(who):
                yield words("laid_down", who=who)
            case bear.WentToPlaza(who, card):
                yield words(f"plaza_to_{lay}", who=who, card=card_name(card))
            case bear.AcornKept(who):
                yield words(f"acorn_to_{lay}", who=who)
            case bear.Swapped(by, place):
                yield words("swapped", who=by, place=name_place(place, by, say))
            case bear.Recovered(by, facing):
                yield words(f"recovered_{facing}", who=by)
            case bear.TurnedUpright(who, count):
                yield words("turned_upright", who=who, n=count)
            case bear.HoneyPassed(passes):
                yield _hand_back(passes, say)
            case bear.ChestnutPassed(passes):
                upright = [each.giver for each in passes if each.facing == "known"]
                yield _hand_back(passes, say)
                yield words("lay_upright" if upright else "lay_sideways", who=upright, n=len(upright))
            case bear.AppleShuffled(who) | bear.LookedAtHands(hands=who) if len(set(who)) > 1:
                yield words("shuffled", who=who)
            case bear.MustOpen(who):
                yield words("must_open", who=who)
            case bear.Opened(by, cards):
                yield words("opened", who=by, cards=[card_name(card) for card in cards])
            case bear.WentOut(who, acorn=True):
                yield words("acorn_from_plaza", who=who)
            case bear.Guessed(right=True):
                yield words("food")


def _hand_back(passes: Sequence[bear.Handover], say: Voice) -> str:
    if len(passes) == 2:
        return say("shy_bear.back.two_hand_back", who=[each.giver for each in passes])
    pairs = [say("shy_bear.back.pair", giver=each.taker, taker=each.giver) for each in passes]
    return say("shy_bear.back.hand_back", pairs=pairs)
