"""The moves that Kuku21's forms mean."""

from typing import Any

from flask import request

from ...games.codec import dump
from ...games.interface import Game, Player, Problem, Term
from ...games.kuku21 import moves as m
from ...games.kuku21.state import State
from ...web.guards import forms

MOST_IN_A_CORRECTION = 99_999


def read_form(do: str, game: Game[State], state: State) -> list[Any]:
    form = request.form
    fields: dict[str, Any]
    match do:
        case "outs":
            if not form.getlist("who"):
                raise Problem("kuku21.form.nobody_out")
            fields = {"who": form.getlist("who")}
        case "show":
            shown = [Player(key.removeprefix("card.")) for key in form if key.startswith("card.")]
            fields = {"cards": {p: forms.number(f"card.{p}", p, m.NUMBERS[0], m.NUMBERS[-1]) for p in shown}}
        case "adjust":
            chips = forms.number("chips", Term("kuku21.form.chips"), 1, MOST_IN_A_CORRECTION)
            fields = {"from": form.get("from") or None, "to": form.get("to") or None, "chips": chips}
            fields["note"] = form.get("note", "").strip() or None
        case "join":
            fields = {"name": form.get("name"), "after": form.get("after")}
            if "chips" in form and fields["name"] not in state.chips:
                fields["chips"] = forms.number("chips", Term("kuku21.form.chips"), 1, 999)
        case "reseat":
            fields = {"order": list(dict.fromkeys([*form.getlist("order"), *state.seats]))}
        case "options":
            now = dump(state.options)
            fields = {"set": {name: value for name, value in forms.options(game).items() if now[name] != value}}
            if not fields["set"]:
                return []
        case "overrule":
            fields = {"alive": form.getlist("alive"), "last_set": "last_set" in form}
        case _:
            raise Problem("form.incomplete")
    return [{"do": do, **fields}]
