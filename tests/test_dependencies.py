"""Whatever we import is declared in pyproject.toml, between bounds."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def plain(name):
    return name.lower().replace("_", "-")


def imported(folder):
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_app_imports_exactly_what_it_declares():
    makers = packages_distributions()
    modules = {*imported("companion")} - sys.stdlib_module_names - {"companion"}
    # Pyodide's own modules are not installed here, and are pinned with it.
    used = {plain(makers[module][0]) for module in modules if module in makers}
    assert used == {plain(each.partition(">")[0]) for each in PROJECT["dependencies"]}


def test_every_requirement_has_both_bounds():
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
    assert [each for each in declared if not re.fullmatch(r"[\w-]+>=[\d.]+,<[\d.]+", each)] == []
