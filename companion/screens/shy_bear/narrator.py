"""Shy Bear in words: what was done, and what to do with the real cards."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from ...games.interface import Event, Player, Term
from ...games.shy_bear import Slip
from ...games.shy_bear import events as bear
from ...games.shy_bear.cards import SWAP_CARDS, card_name
from ...games.shy_bear.moves import Place
from ...words.narrator import Line, Narrator
from ...words.voice import Voice

_OUT_RULES = {"no_cards": "bear.out", "wrong_guess": "bear.guess.wrong", "last_chance_spent": "bear.acorn.last"}
_EVERYONE = 4  # Only the Chestnut can move so many, since the Honey's owner is left with one card at most.
# The lines with a shorter form for reading aloud.
_SAID_DIFFERENTLY = {
    *("hit", "hit_upright", "miss", "right", "wrong", "won", "lay_sideways", "lay_down", "to_plaza", "acorn_kept"),
    *("recovered_known", "recovered_unknown", "must_open", "pass_hand", "pass_face_down"),
    *("look_at", "look_one_hand", "may_look_grapes", "may_look_insect", "out_no_cards"),
}


class _Phrases:
    """A voice that reads one section of this game's catalog."""

    def __init__(self, voice: Voice, section: str) -> None:
        self.voice = voice
        self.section = section

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.voice(f"shy_bear.{self.section}.{key}", **facts)

    def note(self, key: str, rule: str | None, /, **facts: object) -> Line:
        return Line(self(key, **facts), False, rule, self._aloud(key, facts))

    def todo(self, key: str, rule: str, /, **facts: object) -> Line:
        return Line(self(key, **facts), True, rule, self._aloud(key, facts))

    def _aloud(self, key: str, facts: Mapping[str, object]) -> str | None:
        return self.voice.addressing(f"shy_bear.aloud.{key}", **facts) if key in _SAID_DIFFERENTLY else None


class ShyBearNarrator:
    def tell(self, events: Sequence[Event], say: Voice) -> list[Line]:
        words = _Phrases(say, "tell")
        choosers = {who for event in events if isinstance(event, bear.ChoseFacings) for who in event.who}
        return [line for event in events for line in _lines(event, choosers, words)]

    def label(self, events: Sequence[Event], say: Voice) -> str:
        words = _Phrases(say, "label")
        match next((event for event in events if isinstance(event, bear.Deed)), None):
            case bear.Asked(by, of, card, hit):
                return words("hit" if hit else "miss", by=by, of=of, card=card_name(card))
            case bear.Swapped(by):
                return words("swapped", by=by)
            case bear.Revealed(by, card):
                return words("revealed", by=by, card=card_name(card))
            case bear.Recovered(by):
                return words("recovered", by=by)
            case bear.Guessed(by, card, right):
                return words("right" if right else "wrong", by=by, card=card_name(card))
            case bear.LookedAtHands(by) | bear.LookedAtPlaces(by):
                return words("looked", by=by)
            case bear.ChoseFacings():
                return words("passed")
            case bear.Opened(by):
                return words("opened", by=by)
            case bear.Abandoned():
                return words("abandoned")
        return ""

    def standing(self, summary: Mapping[str, Any], say: Voice) -> list[str]:
        """Only what is on the table, and the food's candidates once the game is over."""
        words = _Phrases(say, "standing")
        if summary["phase"] != "over":
            lines = [words(summary["phase"], who=Player(summary["waiting_for"] or ""))]
        elif summary["winner"] is None:
            lines = [words("no_winner")]
        else:
            lines = [words("won", who=Player(summary["winner"]))]
        for name, seat in summary["players"].items():
            kind = "with_acorn" if seat["status"] == "in" and seat["acorn"] else seat["status"]
            lines.append(words(kind, who=Player(name), **seat))
        if summary["plaza"]:
            lines.append(words("plaza", cards=[card_name(card) for card in summary["plaza"]]))
        if summary["phase"] == "over":
            foods = [card_name(card) for card in summary["food_candidates"]]
            lines.append(words("food" if len(foods) == 1 else "candidates", cards=foods))
        return lines


NARRATOR: Narrator = ShyBearNarrator()


def tell_slip(slip: Slip, say: Voice) -> str:
    return say(f"shy_bear.slip.{slip.kind}", by=slip.by, of=slip.of, card=card_name(slip.card))


def _lines(event: Event, choosers: Collection[Player], words: _Phrases) -> Iterator[Line]:
    if isinstance(event, bear.Deed):
        yield from _deed(event, words)
    elif isinstance(event, bear.Effect):
        yield from _effect(event, choosers, words)
    elif isinstance(event, bear.Outcome):
        yield from _outcome(event, words)


def _deed(event: bear.Deed, words: _Phrases) -> Iterator[Line]:
    match event:
        case bear.Asked(by, of, card, hit, upright):
            key = "hit_upright" if upright else "hit" if hit else "miss"
            yield words.note(key, "bear.ask", by=by, of=of, card=card_name(card))
        case bear.Swapped(by, place, card):
            given = card_name(card) if card else Term("shy_bear.tell.a_card")
            taken = name_place(place, by, words.voice)
            yield words.note("swapped", "bear.swap", by=by, card=given, place=taken)
            yield words.todo("lay_sideways", "bear.swap.sideways", who=by, place=taken)
        case bear.Revealed(by, card):
            yield words.note("revealed", f"bear.{card}", by=by, card=card_name(card))
        case bear.Recovered(by, facing):
            yield words.todo(f"recovered_{facing}", "bear.recover", by=by)
        case bear.Guessed(by, card, right):
            yield words.note("right" if right else "wrong", "bear.guess", by=by, card=card_name(card))
        case bear.LookedAtHands(by, hands):
            yield from _grapes(by, hands, words)
        case bear.LookedAtPlaces(by, places):
            if not places:
                yield words.note("no_look", "bear.insect", by=by)
            for place in dict.fromkeys(places):
                named = name_place(place, by, words.voice, places.count(place))
                yield words.todo("look_at", "bear.insect", by=by, place=named)
        case bear.Opened(by, cards):
            yield words.todo("opened", "bear.guess.wrong", by=by, cards=[card_name(card) for card in cards])
        case bear.Abandoned():
            yield words.note("abandoned", None)


def _grapes(by: Player, hands: tuple[Player, ...], words: _Phrases) -> Iterator[Line]:
    if not hands:
        yield words.note("no_look", "bear.grapes", by=by)
    elif len(set(hands)) == 1:
        yield words.todo("look_one_hand", "bear.grapes", by=by, of=hands[0], n=len(hands))
    else:
        yield words.todo("look_two_hands", "bear.grapes", by=by, of=hands)
        yield words.todo("shuffle_back", "bear.grapes.shuffle")


def _effect(event: bear.Effect, choosers: Collection[Player], words: _Phrases) -> Iterator[Line]:
    match event:
        case bear.LaidDown(who, after):
            yield words.todo("lay_down", "bear.ask.miss" if after == "question" else "bear.options", who=who)
        case bear.WentToPlaza(who, card):
            yield words.todo("to_plaza", "bear.plaza", who=who, card=card_name(card))
        case bear.AcornKept(who):
            yield words.todo("acorn_kept", "bear.acorn", who=who)
        case bear.NoEffect(card):
            rule = "bear.swap" if card in SWAP_CARDS else "bear.edition.original"
            yield words.note("no_effect", rule, card=card_name(card))
        case bear.NothingMoved(card):
            yield words.note(f"idle_{card}", f"bear.{card}")
        case bear.MayLook(who, card):
            yield words.todo(f"may_look_{card}", f"bear.{card}", who=who)
        case bear.TurnedUpright(who, count):
            yield words.todo("turn_upright", "bear.insect.upright", who=who, n=count)
        case bear.MustChooseFacing(who):
            yield words.todo("choose", "bear.chestnut", who=who, n=len(who))
        case bear.HoneyPassed(passes):
            yield _passing("pass_hand", "bear.honey", passes, words)
        case bear.ChestnutPassed(passes):
            yield _passing("pass_face_down", "bear.chestnut", passes, words)
            for each in passes:
                if each.giver in choosers:
                    yield words.todo(f"chose_{each.facing}", "bear.chestnut", who=each.giver)
            yield words.todo("arrive_sideways", "bear.chestnut")
        case bear.AppleShuffled(who):
            yield words.todo("put_in" if len(who) == 2 else "all_put_in", "bear.apple", who=who)
            yield words.todo("shuffle_back", "bear.apple")
        case bear.MustOpen(who):
            yield words.todo("must_open", "bear.guess.wrong", who=who)


def _outcome(event: bear.Outcome, words: _Phrases) -> Iterator[Line]:
    match event:
        case bear.GotLastChance(who):
            yield words.note("last_chance", "bear.acorn.last", who=who)
        case bear.WentOut(who, why, acorn):
            yield words.note(f"out_{why}", _OUT_RULES[why], who=who)
            if acorn:
                yield words.todo("to_plaza", _OUT_RULES[why], who=who, card=card_name("acorn"))
        case bear.Won(who, last_left=True):
            yield words.note("won_last_left", "bear.options", who=who)
        case bear.Won(who):
            yield words.note("won", "bear.goal", who=who)
        case bear.NobodyWon():
            yield words.note("nobody_won", "bear.last_player")


def _passing(key: str, rule: str, passes: Sequence[bear.Handover], words: _Phrases) -> Line:
    """One line that follows the cards round the table, back to where it began."""
    if len(passes) == _EVERYONE:
        return words.todo("all_pass", rule)
    say, taker_from = words.voice, {each.giver: each.taker for each in passes}
    ring = [passes[0].giver]
    for _ in passes:
        ring.append(taker_from[ring[-1]])
    pairs = [say.addressing("shy_bear.aloud.pair", giver=giver, taker=taker) for giver, taker in pairwise(ring)]
    way = say.join(ring[:2], " ⇄ ") if len(passes) == 2 else say.join(ring, " → ")
    if say.html and len(passes) == 2:
        way = Markup('<span class="pair">{}</span>').format(way)
    return words.todo(key, rule, ring=way, pairs=pairs)


def name_place(place: Place, by: Player, say: Voice, count: int = 1) -> str:
    """In a sentence about what `by` does."""
    kind = f"own_{place.facing}" if place.of == by else place.facing or "table"
    return say(f"shy_bear.place.{kind}", who=place.of, number=place.table, n=count)
