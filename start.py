"""Run Kumakuku from a clone, with nothing but Python 3.11+ and pip.

    python3 start.py [ARGUMENTS]       the app; any arguments go to `companion`
    python3 start.py test [ARGUMENTS]  the tests; any arguments go to pytest

It installs into .venv only when pyproject.toml or Python has changed, so later starts need no network.
"""

import hashlib
import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    stamp = ENVIRONMENT / f"kumakuku{extra}.installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    usable = is_usable()
    if usable and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This needs the internet, once.", flush=True)
    if not usable:
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    if subprocess.run([*pip(), "install", "--quiet", "--editable", f".{extra}"], cwd=ROOT).returncode:
        sys.exit("The packages could not be installed. Check the internet connection, and try again.")
    stamp.write_text(wanted)


def is_usable() -> bool:
    """False once the Python behind it has been removed, or upgraded so that it looks for its packages elsewhere."""
    has_packages = "import os, sys, sysconfig; sys.exit(not os.path.isdir(sysconfig.get_path('purelib')))"
    try:
        return subprocess.run([PYTHON, "-c", has_packages], capture_output=True).returncode == 0
    except OSError:
        return False


def pip() -> list[str]:
    """The environment's own pip or, where Python comes without ensurepip (Debian), the machine's."""
    if subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode == 0:
        return [str(PYTHON), "-m", "pip"]
    if find_spec("pip") is None:
        sys.exit("Kumakuku needs pip. On Debian or Ubuntu: sudo apt install python3-pip")
    return [sys.executable, "-m", "pip", "--python", str(PYTHON)]


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the file that an older Python reaches
        sys.exit("Kumakuku needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "3", "--dist", "worksteal", *arguments[1:]]
    else:
        install("")
        # A person runs this, though perhaps from an editor whose console is no terminal.
        os.environ.setdefault("KUMAKUKU_SHOW_OWNER_LINK", "yes")
        command = [str(PYTHON), "-m", "companion", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.run(command).returncode)
    except KeyboardInterrupt:
        sys.exit(0)


if __name__ == "__main__":
    main(sys.argv[1:])
