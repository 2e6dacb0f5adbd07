"""All that the look-up knows about one game: stored with the game, or else learnt when first needed."""

import zlib
from functools import cache
from importlib.resources.abc import Traversable

from msgspec import Struct, json

from ..rulings import folder_of
from . import sources
from .lexicon import Lexicon
from .model import Model
from .reader import ClueReader

_GZIP = 31  # zlib's number for that format.


class Index(Struct):
    fingerprint: int  # Of what it was learnt from.
    reader: ClueReader
    model: Model


@cache
def index(game: str) -> Index:
    file = file_of(game)
    return json.decode(zlib.decompress(file.read_bytes(), _GZIP), type=Index) if file.is_file() else learn(game)


def file_of(game: str) -> Traversable:
    return folder_of(game) / "questions" / "model.json.gz"


def stored(learnt: Index) -> bytes:
    return zlib.compress(json.encode(learnt), 9, _GZIP)


def learn(game: str) -> Index:
    from .fitting import fit

    examples, reader = _material(game)
    questions = [reader.clues(question, is_counted=sources.NOT_COVERED not in ids) for question, ids in examples]
    return Index(fingerprint(game), reader, fit(questions, [example.ids for example in examples]))


def fingerprint(game: str) -> int:
    """It changes with the text files, the titles, the settings and the way that a question is read."""
    from .fitting import SETTINGS

    examples, reader = _material(game)
    sample = [reader.clues(example.question) for example in examples[::10]]
    return zlib.crc32(json.encode([examples, reader, sources.readings(), SETTINGS, sample]))


def _material(game: str) -> tuple[list[sources.Example], ClueReader]:
    written = sources.examples(game)
    reader = ClueReader.of(Lexicon.of(sources.concepts(game)), written)
    return sources.filled_in(written, game), reader
