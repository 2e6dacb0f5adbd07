"""Run inside Pyodide, since bytecode is good only for the Python that made it. It sees the scratch folder as /build."""

import marshal
import shutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

BUILD, APP = Path("/build"), Path("/app")
# The largest parts of the standard library that nothing here has a use for.
UNUSED = (
    *("_pyrepl/", "multiprocessing/", "unittest/", "xml/", "xmlrpc/", "wsgiref/"),
    *("bdb.", "doctest.", "ftplib.", "imaplib.", "mailbox.", "optparse.", "pdb.", "pickletools.", "pydoc.", "smtplib."),
    *("encodings/cp1", "encodings/cp7", "encodings/cp8", "encodings/iso8859", "encodings/mac_", "tarfile."),
    *("_pydatetime.", "_pyio.", "compileall.", "modulefinder.", "plistlib.", "poplib.", "wave."),
    *("cProfile.", "profile.", "pstats.", "pyclbr.", "symtable.", "tabnanny.", "timeit.", "trace.", "zipapp."),
)


def bytecode(source: bytes, name: str) -> bytes:
    # The libraries lose their docstrings. Ours keeps its asserts, and Pyodide's own code reads its docstrings.
    optimize = 0 if name.startswith(("companion/", "pyodide/", "_pyodide/")) else 2
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))


def compile_standard_library() -> None:
    """Into a zip that is not compressed, which is quicker to import from."""
    with zipfile.ZipFile(BUILD / "pyodide/python_stdlib.zip") as old, zipfile.ZipFile(BUILD / "stdlib.zip", "w") as new:
        for name in sorted(old.namelist()):
            if name.endswith(".py") and not name.startswith(UNUSED):
                new.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(old.read(name), name))


def compile_folder(folder: Path) -> None:
    for source in sorted(folder.rglob("*.py")):
        source.with_suffix(".pyc").write_bytes(bytecode(source.read_bytes(), source.relative_to(folder).as_posix()))
        source.unlink()
    shutil.copytree(folder, APP, dirs_exist_ok=True)


def prepare_app() -> None:
    """Start it as a phone will, which also shows that nothing is missing."""
    sys.path.insert(0, str(APP))
    before = set(sys.modules)
    from companion.editions.pocket.phone import COMPILED_TEMPLATES, Phone

    COMPILED_TEMPLATES.mkdir()
    phone = Phone("/data", "https://localhost/", "token", {})
    for name in phone.app.jinja_env.list_templates(["html"]):
        phone.app.jinja_env.get_template(name)
    for page in ("", "rules", "static/pocket/page.js"):
        if (status := phone.answer("GET", f"https://localhost/{page}", [], b"").status) >= 400:
            raise RuntimeError(f"/{page} answered {status}")
    shutil.copytree(COMPILED_TEMPLATES, BUILD / "app" / COMPILED_TEMPLATES.relative_to(APP))
    (BUILD / "app/imports.txt").write_text("\n".join(name for name in sys.modules if name not in before))


if __name__ == "__main__":
    compile_standard_library()
    compile_folder(BUILD / "libraries")
    compile_folder(BUILD / "app")
    prepare_app()
