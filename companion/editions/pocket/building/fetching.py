"""What the build fetches, through npm and pip as they are set up. Each file is pinned, checked, and kept for reuse."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from ....games.interface import Problem

# By name: the version, and the SHA-512 that `npm view NAME@VERSION dist.integrity` gives. resvg only draws the icons.
# Pyodide 314.0.8 lacks the guard against a WebAssembly crash on iOS 18, which a test in tests/pocket looks for.
PACKAGES = {
    "pyodide": ("314.0.7", "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="),
    "@resvg/resvg-wasm": (
        "2.6.2",
        "FqALmHI8D4o6lk/LRWDnhw95z5eO+eAa6ORjVg09YRR7BkcM6oPHU9uyC0gtQG5vpFLvgpeU4+zEAz2H8APHNw==",
    ),
}
# By file name, the SHA-256 of each wheel. wheels.txt is as `sha256sum *.whl` prints it.
WHEELS = {line[66:]: line[:64] for line in Path(__file__).with_name("wheels.txt").read_text().splitlines()}
# MarkupSafe has no wheel for Pyodide, and no pure one. Any other will do, without its C part.
_FOR_PYODIDE = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=musllinux_1_2_x86_64"]


def program(name: str) -> str:
    if (path := shutil.which(name)) is None:
        raise Problem("pocket.build.no_program", program=name)
    return path


def last_words(finished: subprocess.CompletedProcess[str]) -> str:
    return "\n" + "\n".join(finished.stderr.strip().splitlines()[-6:])


def fetch_package(name: str, cache: Path) -> Path:
    version, checksum = PACKAGES[name]
    file = f"{name.lstrip('@').replace('/', '-')}-{version}.tgz"

    def is_sound(path: Path) -> bool:
        return b64encode(hashlib.sha512(path.read_bytes()).digest()).decode() == checksum

    _fetch(
        [file], cache, is_sound, "npm", name, lambda: [program("npm"), "pack", f"{name}@{version}", "--ignore-scripts"]
    )
    return cache / file


def fetch_wheels(cache: Path) -> list[Path]:
    def is_sound(path: Path) -> bool:
        return hashlib.sha256(path.read_bytes()).hexdigest() == WHEELS[path.name]

    def command() -> list[str]:
        pins = ["==".join(file.split("-")[:2]) for file in WHEELS]
        return [*_pip(), "download", "--no-deps", "--only-binary=:all:", *_FOR_PYODIDE, *pins]

    _fetch(list(WHEELS), cache, is_sound, "pip", "Flask", command)
    return [cache / file for file in WHEELS]


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # pipx and uv install none beside us. Any Python's will do, since it only downloads.
    if path := shutil.which("pip3") or shutil.which("pip"):
        return [path]
    raise Problem("pocket.build.no_pip")


def _fetch(
    files: list[str],
    cache: Path,
    is_sound: Callable[[Path], bool],
    by: str,
    what: str,
    command: Callable[[], list[str]],
) -> None:
    if all((cache / file).is_file() and is_sound(cache / file) for file in files):
        return
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        finished = subprocess.run(command(), cwd=scratch, capture_output=True, text=True, errors="replace")
        if finished.returncode:
            raise Problem("pocket.build.no_network", what=what, program=by, detail=last_words(finished))
        for file in files:
            if not ((fetched := Path(scratch, file)).is_file() and is_sound(fetched)):
                raise Problem("pocket.build.bad_checksum", what=file)
            fetched.replace(cache / file)
