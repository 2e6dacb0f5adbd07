"""Finding routes."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint


def blueprints_in(package: str) -> list[Blueprint]:
    """The `blueprint` of each of its modules."""
    modules = iter_modules(import_module(package).__path__)
    return [import_module(f"{package}.{module.name}").blueprint for module in modules]
