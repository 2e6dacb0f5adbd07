"""Record format 1 ignores unknown keys in a move, even one that has since been given a meaning."""

import pytest

from companion.games.codec import dump, parse_move
from companion.games.kuku21 import KUKU21

ADJUST = {"do": "adjust", "from": "Aki", "to": None, "chips": 1}


@pytest.mark.parametrize("value", [None, False, 0, 1, 2.5, "yes", "\ud800", [True], {"at": "21:00"}])
def test_any_other_value_for_recount_is_ignored(value):
    assert dump(parse_move(KUKU21, ADJUST | {"recount": value})) == ADJUST


def test_true_marks_a_recount():
    assert dump(parse_move(KUKU21, ADJUST | {"recount": True})) == ADJUST | {"recount": True}
