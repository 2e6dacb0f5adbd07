"""The pocket edition in WebKit, the engine of every iPhone."""

from contextlib import suppress

from companion.editions.pocket.building.fetching import PACKAGES
from tests.browser.test_webkit import webkit  # noqa: F401
from tests.support.effort import thorough

FILL = "document.querySelector(arguments[0]).value = arguments[1]"
# WebDriver cannot save a download, so the backup goes straight into the file field.
BACK_UP = """const done = arguments[0];
fetch(document.getElementById("backup").href).then((answer) => answer.blob()).then((blob) => {
  const chosen = new DataTransfer(), field = document.getElementById("restore");
  chosen.items.add(new File([blob], "backup.db"));
  field.files = chosen.files;
  done();
  field.dispatchEvent(new Event("change", { bubbles: true }));
});"""


@thorough
def test_a_game_is_played_offline_and_restored_from_a_backup(webkit, host):  # noqa: F811
    webkit.call("/url", url=f"{host.url}/")
    # On a busy machine, the first start can outlast one wait.
    webkit.find("#starting, #downloaded")
    with suppress(AssertionError):
        webkit.find("#downloaded")
    webkit.find("#downloaded")
    host.stop()
    webkit.call("/execute/sync", script=FILL, args=["#make [name=name]", "Aki, Ben"])
    for control in ("#make-table", "#start", "#start-set"):
        webkit.tap(control)
    for number in range(1, 5):
        webkit.find(f"#view[data-version='1.{number}']")
        webkit.tap("#p2")
        webkit.tap("#outs")
    webkit.find("#view[data-version='1.5']")
    table = webkit.call("/execute/sync", script="return location.href", args=[])
    webkit.call("/url", url=f"{host.url}/")
    webkit.find("#backup")
    webkit.call("/execute/async", script=BACK_UP, args=[])
    webkit.tap("#confirm-restore")
    webkit.find("#restored", "1 game")
    webkit.call("/url", url=table)
    for control in ("#open-menu", "#sheet .danger", "#end-counted"):
        webkit.tap(control)
    webkit.find("#view", "Aki wins")


def test_pyodide_keeps_wasm_gc_away_from_iphones(site):
    """It crashes Safari on iOS 18, which WebKit on Linux cannot show. Each of the two modules has its own guard."""
    modules = {path.name: "iPad|iPhone|iPod" in path.read_text(encoding="utf-8") for path in site.glob("*/pyodide*.js")}
    assert modules == {"pyodide.js": True, "pyodide.asm.js": True}, PACKAGES["pyodide"][0]
