"""Opening a memory game's log: notes, and making the ending final."""

from flask import Blueprint

blueprint = Blueprint("memory", __name__)
