"""Printing to a terminal, whatever its language and encoding."""

import json
import os
import sys
from locale import getlocale
from typing import NoReturn

import click

from ..games.interface import Problem
from ..tables.names import is_control
from ..words.voice import Voice


def terminal_language() -> str:
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    return "ja" if (setting or getlocale()[0] or "").lower().startswith("ja") else "en"


def echo(text: str = "", *, err: bool = False) -> None:
    """Print text as text: a name or a note cannot send escape codes, or fail to encode."""
    shown = "".join("\ufffd" if is_control(char) and char not in "\n\t" else char for char in text)
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(shown.encode(encoding, "replace").decode(encoding), err=err)


def echo_json(value: object) -> None:
    """One line of JSON, in ASCII so that it survives any encoding and any way of splitting lines."""
    click.echo(json.dumps(value))


def fail(problem: Problem) -> NoReturn:
    echo(Voice(terminal_language()).problem(problem), err=True)
    sys.exit(1)
