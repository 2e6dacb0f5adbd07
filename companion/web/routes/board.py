"""The read-only board for a big screen."""

from flask import Blueprint

blueprint = Blueprint("board", __name__)
