"""`python -m tests.install`: install Kumakuku as a user would, away from the checkout, and play in both languages.

It needs a package index, so it is not among the tests. With `git`, it installs from the checkout's
git URL (what is committed) instead of from a built wheel.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from contextlib import chdir
from pathlib import Path

from tests.support.device import Device, text_of
from tests.support.server import Server

ROOT = Path(__file__).resolve().parent.parent
ENDINGS = {"en": ("Aki wins with 22 chips.", "Who deals"), "ja": ("Akiが22枚で優勝！", "次の親はだれ")}


def install(folder, from_git):
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "--quiet"]
    if from_git:
        source = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([*pip, "install", source], check=True)
    return programs / "companion"


def play(server, lang):
    host = Device(server.url, lang).start_game(["Aki", "Ben"])
    host.play({"do": "start_set"}, *[{"do": "outs", "who": ["p2"]}] * 4, {"do": "end"})
    assert ENDINGS[lang][0] in text_of(host.look())
    bears = Device(server.url, lang).start_game(["Aki", "Ben"], "shy_bear")
    bears.play({"do": "guess", "by": "p1", "card": "apple", "right": True})
    for path in (
        "games/1/",
        "games/1/ledger",
        "board",
        "/rules/kuku.cat.deck",
        "/static/js/table.js",
        "/static/icon.svg",
    ):
        assert host.get(path).status_code == 200, path


def main():
    from_git = sys.argv[1:] == ["git"]
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        folder = Path(scratch)
        companion = install(folder, from_git)
        with Server(folder, command=[companion]) as server:
            for lang, (_, question) in ENDINGS.items():
                play(server, lang)
                answer = subprocess.run([companion, "ask", "--json", question], check=True, capture_output=True)
                assert json.loads(answer.stdout)["answers"][0]["id"] == "kuku.dealer"
        where = "from companion.commands.data_folder import default_folder; print(default_folder())"
        data = subprocess.run([companion.with_name("python"), "-c", where], check=True, capture_output=True, text=True)
        assert scratch not in data.stdout and str(ROOT) not in data.stdout
    print(f"Installed from {'git' if from_git else 'a wheel'}, and played in both languages.")


if __name__ == "__main__":
    main()
