"""A table's games and wins."""

from flask import Blueprint

blueprint = Blueprint("history", __name__)
