"""`python -m tests.install`: install Kumakuku as a user would, away from the checkout, and play in both languages.

It installs the lowest version that pyproject.toml allows of each dependency, since the tests try the highest.
It needs a package index, so it is not among the tests. With `git`, it installs from the checkout's
git URL (what is committed) instead of from a built wheel.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from contextlib import chdir
from pathlib import Path

from tests.support.device import Device, text_of
from tests.support.server import Server

ROOT = Path(__file__).resolve().parent.parent
ENDINGS = {"en": ("Aki wins with 22 chips.", "Who deals next"), "ja": ("Akiが22点で優勝！", "次の親はだれ")}


def lowest_versions():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    return [requirement.partition(",")[0].replace(">=", "==") for requirement in declared]


def install(folder, from_git):
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "--quiet"]
    if from_git:
        source = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([*pip, "install", source, *lowest_versions()], check=True)
    return programs / "companion"


def play(server, lang):
    host = Device(server.url, lang).start_game(["Aki", "Ben"])
    host.play({"do": "start_set"}, *[{"do": "outs", "who": ["p2"]}] * 4, {"do": "end"})
    assert ENDINGS[lang][0] in text_of(host.look())
    bears = Device(server.url, lang).start_game(["Aki", "Ben"], "shy_bear")
    bears.play({"do": "guess", "by": "p1", "card": "apple", "right": True})
    static = re.findall(r'"(/static/[^"]+)"', host.get("").text)
    assert any(path.endswith("table.js") for path in static)
    for path in ("games/1/", "games/1/ledger", "board", "/rules/kuku.cat.deck", *static):
        assert host.get(path).status_code == 200, path


def replay_cases(companion, folder):
    """Every kind of move goes through the parser here, and every kind of malformed one."""
    lines = (ROOT / "tests" / "cases" / "worked.jsonl").read_text(encoding="utf-8").splitlines()
    files = [folder / f"{number}.json" for number in range(len(lines))]
    for file, line in zip(files, lines, strict=True):
        file.write_text(line, encoding="utf-8")
    verdicts = subprocess.run([companion, "replay", "--json", *files], capture_output=True).stdout.splitlines()
    for line, verdict in zip(map(json.loads, lines), map(json.loads, verdicts), strict=True):
        assert (verdict["ok"], verdict.get("kind")) == (line["expect"]["ok"], line["expect"].get("kind")), line["title"]


def main():
    from_git = sys.argv[1:] == ["git"]
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        folder = Path(scratch)
        companion = install(folder, from_git)
        replay_cases(companion, folder)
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
