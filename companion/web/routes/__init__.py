"""The blueprints, one to a file."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint

BLUEPRINTS: list[Blueprint] = [
    import_module(f"{__name__}.{module.name}").blueprint for module in iter_modules(__path__)
]
