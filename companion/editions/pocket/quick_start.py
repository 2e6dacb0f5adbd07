"""Work that the build does once, so that a phone need not do it at every start."""

import marshal
import tomllib
import zlib
from importlib import import_module
from pathlib import Path
from typing import Any

from flask import Flask
from jinja2 import FileSystemBytecodeCache


class _CompiledTemplates(FileSystemBytecodeCache):
    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name.replace("/", "-")


def import_libraries(folder: str) -> None:
    """Those that the build saw the app import, without the app itself. python.js takes its snapshot after this."""
    for name in Path(folder, "libraries.txt").read_text().split():
        import_module(name)


def install(folder: str) -> None:
    """Keep compiled templates and parsed TOML in this folder. What is missing or has changed is made afresh."""
    parse, make_environment = tomllib.loads, Flask.create_jinja_environment

    def loads(text: str) -> Any:
        parsed = Path(folder, f"{zlib.crc32(text.encode())}-{len(text)}.toml")
        if not parsed.exists():
            parsed.write_bytes(marshal.dumps(parse(text)))
        return marshal.loads(parsed.read_bytes())

    def create_jinja_environment(app: Flask) -> Any:
        environment = make_environment(app)
        environment.bytecode_cache = _CompiledTemplates(folder, "%s")
        return environment

    tomllib.loads = loads  # type: ignore[assignment]
    Flask.create_jinja_environment = create_jinja_environment  # type: ignore[assignment, method-assign]
