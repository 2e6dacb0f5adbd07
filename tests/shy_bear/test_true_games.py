"""Games with real shuffled cards, for every player count and set of options."""

import json
import re
from collections import Counter
from typing import get_args

import pytest

from companion.games import codec
from companion.games.interface import Player
from companion.games.shy_bear import SHY_BEAR, whereabouts
from companion.screens.shy_bear.narrator import NARRATOR
from companion.words.voice import LANGUAGES, Voice
from tests.shy_bear.real_table import CARDS, EVERY_TABLE, FACE_UP, RealTable, play


@pytest.fixture(scope="module")
def steps():
    """(real cards, food, state, events) after each move. Playing at all shows that no true move is refused."""
    found = []
    for seed, (players, options) in enumerate(EVERY_TABLE):
        table = RealTable(seed, players, options, first=players[seed % len(players)])
        while SHY_BEAR.winners(table.state) is None:
            events = table.do({"do": "end"} if len(table.moves) == 40 else table.choose())
            found.append((table.cards, table.food, table.state, events))
    return found


def plain(spot):
    return FACE_UP if spot.kind in ("plaza", "acorn") else (spot.kind, spot.of or spot.table)


def test_the_true_food_is_always_a_candidate(steps):
    for _, food, state, _ in steps:
        assert food in SHY_BEAR.summary(state)["food_candidates"]


def test_the_notes_always_allow_each_card_its_true_place(steps):
    for cards, _, state, _ in steps[::10]:
        notes = whereabouts(state)
        for card, spot in zip(CARDS, cards, strict=True):
            assert spot in map(plain, notes[card])


def test_the_summary_mirrors_the_real_table(steps):
    for cards, _, state, _ in steps:
        summary, count = SHY_BEAR.summary(state), Counter(cards)
        face_up = set(summary["plaza"])
        for name, seat in summary["players"].items():
            assert all(seat[kind] == count[kind, name] for kind in ("hand", "known", "unknown"))
            face_up |= {"acorn"} if seat["acorn"] else set()
            if summary["phase"] == "turn":
                has_cards = seat["hand"] + seat["known"] + seat["unknown"]
                assert seat["status"] == ("in" if has_cards else "last_chance" if seat["acorn"] else "out")
        assert face_up == {card for card, spot in zip(CARDS, cards, strict=True) if spot == FACE_UP}


def test_every_offered_move_passes_check_and_can_be_forced(steps):
    for _, _, state, _ in steps[::40]:
        offered = list(SHY_BEAR.legal_moves(state))
        assert bool(offered) == (SHY_BEAR.winners(state) is None)
        for move in offered:
            assert SHY_BEAR.check(state, move) is None
            assert codec.parse_move(SHY_BEAR, codec.dump(move)) == move
        for move in offered[::9]:
            assert SHY_BEAR.summary(play(state, codec.dump(move) | {"force": True}))["food_candidates"]


def test_the_games_reach_every_kind_of_event(steps):
    assert {type(event) for *_, events in steps for event in events} == set(get_args(SHY_BEAR.events))


def test_events_survive_storage_with_every_name_a_player(steps):
    for event in {event for *_, events in steps for event in events}:
        stored = json.dumps(codec.dump(event, lambda player: f"id-{player}"))
        assert not re.search(r'"[A-D]"', stored)
        assert codec.parse(json.loads(stored), SHY_BEAR.events, lambda name, _: Player(name[3:])) == event


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_event_and_standing_has_words(steps, lang):
    say = Voice(lang, {Player(name): f"<{name}>" for name in "ABCD"}, html=True)
    one_of_each = {(*map(type, step[3]), SHY_BEAR.summary(step[2])["phase"]): step for step in steps}
    for _, _, state, events in [*one_of_each.values(), *steps[::4]]:
        # Which cards were chosen for the Chestnut is told with the passing that follows.
        assert NARRATOR.tell(events, say)
        assert all(NARRATOR.tell([event], say) for event in events if type(event).__name__ != "ChoseFacings")
        texts = [line.text for line in NARRATOR.tell(events, say)]
        for text in [*texts, NARRATOR.label(events, say), *NARRATOR.standing(SHY_BEAR.summary(state), say)]:
            assert text
            assert not re.search(r"None|shy_bear|<[A-D]>|&amp;|&lt;r", text)
            assert not re.search(r"\b[B-D]\b", re.sub(r"&lt;.&gt;", "", text))
