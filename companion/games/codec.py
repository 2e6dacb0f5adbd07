"""Moves and options to and from plain JSON values, for any game."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args

import msgspec

from .interface import Game, Malformed, Move, Newcomer, Options, Player

# Turns a name or id into the player it means, or raises Malformed. The flag allows someone new.
Resolver = Callable[[str, bool], Player]


def as_given(name: str, may_be_new: bool) -> Player:
    return Player(name)


def parse(raw: object, kind: Any, resolve: Resolver = as_given) -> Any:
    """Build a typed value, raising msgspec.ValidationError if it does not fit."""

    def player(wanted: type, value: object) -> Player:
        if not isinstance(value, str):
            raise TypeError("Expected a name")
        return wanted(resolve(value, wanted is Newcomer))  # type: ignore[no-any-return]

    return msgspec.convert(raw, _member(kind, raw), dec_hook=player)


def _member(kind: Any, raw: object) -> Any:
    """The class in a tagged union that `raw` names. Given the union, msgspec would analyse it all afresh."""
    if not isinstance(kind, UnionType) or not isinstance(raw, dict) or not _tags(kind)[1]:
        return kind
    field, classes = _tags(kind)
    return classes.get(tag, kind) if isinstance(tag := raw.get(field), str) else kind


@cache
def _tags(union: Any) -> tuple[str, dict[str, type]]:
    """The field that holds the tag, and the classes by their tags. None, for a union of other things."""
    configs = {
        each: each.__struct_config__ for each in get_args(union) or (union,) if hasattr(each, "__struct_config__")
    }
    tagged = {config.tag: each for each, config in configs.items() if config.tag}
    return next((config.tag_field for config in configs.values()), ""), tagged


def parse_move(game: Game[Any], raw: object, resolve: Resolver = as_given) -> Move:
    if not isinstance(raw, dict):
        raise Malformed("malformed.not_a_move")
    try:
        move: Move = parse(raw, game.moves, resolve)
    except msgspec.ValidationError as error:
        if "do" not in raw:
            raise Malformed("malformed.missing_field", field="do") from error
        if not (isinstance(raw["do"], str) and raw["do"] in _tags(game.moves)[1]):
            raise Malformed("malformed.unknown_move", do=str(raw["do"])[:40]) from error
        field, missing = _faulty_field(_member(game.moves, raw), raw)
        raise Malformed("malformed.missing_field" if missing else "malformed.bad_field", field=field) from error
    except UnicodeError as error:
        raise Malformed("malformed.not_a_move") from error
    for field, value in raw.items():
        # Two spellings of one name would otherwise merge, and one of the two values be dropped.
        parsed = getattr(move, field, None)
        if isinstance(parsed, dict) and len(parsed) != len(value):
            raise Malformed("malformed.bad_field", field=field)
    return move


def parse_options(game: Game[Any], raw: object) -> Options:
    try:
        return msgspec.convert(raw, game.options)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed("malformed.bad_option", option=_faulty_field(game.options, raw)[0] or "options") from error


def _faulty_field(kind: Any, raw: object) -> tuple[str, bool]:
    """Which field of `raw` does not fit the struct `kind`, and whether it is missing. Found by trying each in turn."""
    if not (isinstance(kind, type) and issubclass(kind, msgspec.Struct) and isinstance(raw, dict)):
        return "", False
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    for name, value in raw.items():
        if name not in fields:
            if kind.__struct_config__.forbid_unknown_fields:
                return str(name).encode(errors="replace").decode()[:40], False
            continue
        try:
            parse(value, fields[name].type)
        except (msgspec.ValidationError, UnicodeError):
            inner, missing = _faulty_field(fields[name].type, value)
            return f"{name}.{inner}" if inner else name, missing
    return next(((name, True) for name, field in fields.items() if field.required and name not in raw), ("", False))


def dump(value: object, name_of: Callable[[Player], str] = str) -> Any:
    """A move, event, summary or options as plain JSON values, with each player put through `name_of`."""
    if isinstance(value, Player):
        return name_of(value)
    if isinstance(value, Mapping):
        return {dump(key, name_of): dump(item, name_of) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [dump(item, name_of) for item in value]
    if isinstance(value, msgspec.Struct):
        # msgspec supplies the tag and drops defaults, but it would not put dict keys through a hook.
        plain = msgspec.to_builtins(value, enc_hook=str)
        for field, key in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            if key in plain:
                plain[key] = dump(getattr(value, field), name_of)
        return plain
    return value.value if isinstance(value, Enum) else value
