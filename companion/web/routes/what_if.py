"""Putting two cards together."""

from flask import Blueprint

blueprint = Blueprint("what_if", __name__)
