"""The rulebook's pages, and the help at a table."""

from flask import Blueprint

blueprint = Blueprint("rules", __name__)
