"""From the pinned packages and our own source to the site's files."""

import json
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from jinja2 import Template

from ....games import GAMES
from ....games.interface import Problem, Term
from ....web.views.assets import folders
from ....words.voice import LANGUAGES, Voice
from .fetching import PACKAGES, fetch_package, fetch_wheels, last_words, program
from .site import StaticSite

HERE = Path(__file__).parent
PACKAGE, BROWSER = HERE.parents[2], HERE.with_name("browser")
NOT_FOR_THE_PHONE = (
    "__main__.py",
    "cli.py",
    "commands",
    "editions/server",
    *(f"editions/pocket/{name}" for name in ("browser", "building")),
)
UNUSED_IN_WHEELS = ("sqlite_utils/cli", "werkzeug/debug/", "werkzeug/middleware/", "click/testing")
ICON_SIZES = (180, 192, 512)
PAPER = "#f6efe1"
STATES = (
    "installing",
    "starting",
    "too_old",
    "no_https",
    "not_allowed",
    "no_download",
    "no_files",
    "no_room",
    "no_start",
    "table_open",
)

Tell = Callable[..., None]  # Takes a phrase's key and its facts.


def gather(scratch: Path, cache: Path, tell: Tell) -> StaticSite:
    for name, (version, _) in PACKAGES.items():
        tell("pocket.build.fetching", what=f"{name} {version}")
        _unpack_package(fetch_package(name, cache), scratch / name.rpartition("/")[2])
    tell("pocket.build.fetching", what="Flask")
    licences = dict(_unpack_wheel(wheel, scratch / "libraries") for wheel in fetch_wheels(cache))
    tell("pocket.build.compiling")
    _copy_app(scratch / "app/companion")
    static = scratch / "app/companion/static"
    icon = (static / "icon.svg").read_text(encoding="utf-8")
    _compile(program("node"), scratch, icon)
    licences["htmx"] = (static / "vendor/htmx-LICENSE.txt").read_text(encoding="utf-8")
    pyodide = scratch / "pyodide"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return StaticSite(
        files={
            "index.html": _start_page(icon).encode(),
            "licences.txt": _licences(licences).encode(),
            **{f"manifest-{lang}.json": _manifest(Voice(lang)).encode() for lang in LANGUAGES},
            **{path.name: path.read_bytes() for path in sorted(scratch.glob("icon-*.png"))},
        },
        runtime={
            "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
            "python_stdlib.zip": (scratch / "stdlib.zip").read_bytes(),
            "lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
            "libraries": _bundle(scratch / "libraries"),
            "app": _bundle(scratch / "app"),
        },
        modules={
            **{path.name: path.read_bytes() for path in sorted((BROWSER / "worker").glob("*.js"))},
            # Not every host knows that .mjs is JavaScript.
            **{f"{name}.js": (pyodide / f"{name}.mjs").read_bytes() for name in ("pyodide", "pyodide.asm")},
        },
    )


def _unpack_package(file: Path, folder: Path) -> None:
    folder.mkdir()
    with tarfile.open(file) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                (folder / Path(member.name).name).write_bytes(content.read())


def _unpack_wheel(file: Path, folder: Path) -> tuple[str, str]:
    """Gives its name and its licence."""
    with zipfile.ZipFile(file) as wheel:
        names = wheel.namelist()
        wanted = [name for name in names if name.endswith((".py", ".json", "emscripten.so"))]
        wheel.extractall(folder, [name for name in wanted if not name.startswith(UNUSED_IN_WHEELS)])
        texts = [wheel.read(name).decode() for name in names if re.search(r"dist-info/.*(LICEN[CS]E|COPYING)", name)]
    return " ".join(file.name.split("-")[:2]), "\n".join(texts)


def _copy_app(folder: Path) -> None:
    def unwanted(parent: str, names: list[str]) -> list[str]:
        left_out = {PACKAGE / path for path in NOT_FOR_THE_PHONE}
        return [name for name in names if name == "__pycache__" or name[0] == "." or Path(parent, name) in left_out]

    shutil.copytree(PACKAGE, folder, ignore=unwanted, copy_function=shutil.copyfile)
    for name in ("templates", "static"):
        shutil.copytree(folders(name, {})[0], folder / name, copy_function=shutil.copyfile, dirs_exist_ok=True)


def _compile(node: str, scratch: Path, icon: str) -> None:
    # A home screen may crop an icon to a circle, so the picture keeps to the middle.
    placed = icon.replace("<svg ", '<svg x="19" y="18" width="62" height="62" ', 1)
    tile = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path d="M0 0h100v100H0z" fill="{PAPER}"/>'
    (scratch / "icon.svg").write_text(f"{tile}{placed}</svg>", encoding="utf-8")
    for name in ("compile.mjs", "compiling.py"):
        shutil.copyfile(HERE / name, scratch / name)
    command = [node, "compile.mjs", *map(str, ICON_SIZES)]
    finished = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        raise Problem("pocket.build.failed", detail=last_words(finished))


def _bundle(folder: Path) -> bytes:
    """As `unpack` in python.js reads it, which is much quicker than unzipping in Python."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }
    index = json.dumps([(name, len(content)) for name, content in files.items()]).encode()
    return b"".join([len(index).to_bytes(4), index, *files.values()])


def _start_page(icon: str) -> str:
    page, script = ((BROWSER / name).read_text(encoding="utf-8") for name in ("start.html", "start.js"))
    voices = [Voice(lang) for lang in LANGUAGES]
    template = Template(page, autoescape=True, trim_blocks=True)
    games = [Term(f"{game}.name") for game in GAMES]
    html: str = template.render(voices=voices, games=games, icon=icon, script=script, states=STATES, paper=PAPER)
    return html.strip()


def _manifest(say: Voice) -> str:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in ICON_SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    names = {"name": say("app.name"), "short_name": say("app.name"), "description": say("app.tagline")}
    looks = {"display": "standalone", "background_color": PAPER, "theme_color": "#26402c", "icons": icons}
    return json.dumps({"lang": say.lang, "start_url": "./", "scope": "./", **names, **looks})


def _licences(fetched: dict[str, str]) -> str:
    """Pyodide's package holds no licence texts, so those of what is in it are kept here."""
    ours = {path.stem: path.read_text(encoding="utf-8") for path in sorted((HERE / "licences").iterdir())}
    notice = ours.pop("notice").format(pyodide=PACKAGES["pyodide"][0])
    return "\n\n".join([notice, *(f"======== {name} ========\n\n{text}" for name, text in (ours | fetched).items())])
