"""A game's table options as a list, for forms and for the rulebook."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import inspect

from .interface import Game


class OptionField(NamedTuple):
    """A table option: one of `choices`, or else a number in `span`."""

    name: str
    default: Any
    choices: tuple[str, ...] = ()
    span: tuple[int, int] | None = None


def option_fields(game: Game[Any]) -> Iterator[OptionField]:
    struct = inspect.type_info(game.options)
    assert isinstance(struct, inspect.StructType)
    for field in struct.fields:
        if isinstance(field.type, inspect.LiteralType):
            choices = sorted(map(str, field.type.values), key=lambda value: value != field.default)
            yield OptionField(field.name, field.default, tuple(choices))
        elif isinstance(field.type, inspect.IntType):
            yield OptionField(field.name, field.default, span=(field.type.ge or 0, field.type.le or 0))
