"""Putting an earlier Kuku21 round right, and recounting the chips."""

from flask import Blueprint

blueprint = Blueprint("amend", __name__)
