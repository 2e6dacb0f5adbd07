"""The moves that Shy Bear's sheets mean."""

from collections.abc import Iterable
from typing import Any

from flask import request

from ...games.interface import Player, Problem


def moves_in(do: str, players: Iterable[Player]) -> list[Any]:
    """In the record format, given the button pressed. Empty if no sheet has such a button."""
    form = request.form
    by, card = form.get("by"), form.get("card")
    if do in ("hit", "hit_upright", "miss", "right", "wrong") and not card:
        raise Problem("shy_bear.sheet.pick_a_card")
    match do:
        case "hit" | "hit_upright" | "miss":
            ask = {"do": "ask", "by": by, "of": form.get("of"), "card": card, "hit": do != "miss"}
            return [{**ask, "from": "known"} if do == "hit_upright" else ask]
        case "right" | "wrong":
            return [{"do": "guess", "by": by, "card": card, "right": do == "right"}]
        case "open":
            return [{"do": "open", "by": by, "cards": form.getlist("card")}]
        case "pass":
            return [{"do": "pass", "facing": {player: form[player] for player in players if player in form}}]
    return []
