"""Work that a phone need not do at every start. It patches libraries, which is safe since their versions are pinned."""

import marshal
import tomllib
import zlib
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule


class _CompiledTemplates(FileSystemBytecodeCache):
    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name.replace("/", "-")


def import_everything(folder: str) -> None:
    """All that the build saw the app import, and its words. python.js takes its snapshot after this."""
    for name in Path(folder, "imports.txt").read_text().split():
        import_module(name)
    import_module("companion.words.phrases").catalog()


def install(folder: str) -> None:
    """Keep compiled templates and parsed TOML in this folder. What is missing or has changed is made afresh."""
    parse, make_environment, compile_now = tomllib.loads, Flask.create_jinja_environment, Rule._compile_builder

    def loads(text: str) -> Any:
        parsed = Path(folder, f"{zlib.crc32(text.encode())}-{len(text)}.toml")
        if not parsed.exists():
            parsed.write_bytes(marshal.dumps(parse(text)))
        return marshal.loads(parsed.read_bytes())

    def create_jinja_environment(app: Flask) -> Any:
        environment = make_environment(app)
        environment.bytecode_cache = _CompiledTemplates(folder, "%s")
        return environment

    def compile_builder(rule: Rule, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        """Werkzeug compiles two functions for each route, for making its links. Most are never called."""
        compiled = cache(lambda: compile_now(rule, append_unknown))
        return lambda *arguments, **values: compiled()(*arguments, **values)

    Rule._compile_builder = compile_builder  # type: ignore[assignment, method-assign]
    tomllib.loads = loads  # type: ignore[assignment]
    Flask.create_jinja_environment = create_jinja_environment  # type: ignore[assignment, method-assign]
