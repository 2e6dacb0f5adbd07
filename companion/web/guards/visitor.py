"""Who is asking: their device, and their language."""

from flask import g

from ...words.animal_names import called
from ...words.page_voices import page_voice
from ...words.voice import Voice
from ..edition import Visitor
from ..site import site


def visitor() -> Visitor:
    found: Visitor | None = g.get("visitor")
    if found is None:
        found = g.visitor = site().edition.visitor()
    return found


def voice() -> Voice:
    """The visitor's. It knows the names at the table that the request is about, if any."""
    return page_voice(visitor().voice, called(g.table.info.people, visitor().voice) if "table" in g else {})
