"""What the walks share. Each tests/support/*_tour.py leads through some screens."""

from importlib import import_module
from pathlib import Path

TOURS = {
    path.stem.removesuffix("_tour").replace("_", "-"): import_module(f"tests.support.{path.stem}")
    for path in sorted(Path(__file__).parent.parent.glob("support/*_tour.py"))
}
# The page never scrolls, but a part of it could. What to do is whole wherever it is, and the controls are in reach.
CUT_OFF = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].pop(), faults = [];
  const wanted = top ? [] : document.querySelectorAll("#view :is(.todo, .cue, .tap-hint, .controls :is(button, a))");
  for (const part of [...wanted].filter((each) => each.checkVisibility() && !each.closest(".unseen"))) {
    const box = part.getBoundingClientRect(), name = part.id || part.textContent.slice(0, 40);
    if (box.bottom > innerHeight + 1 || box.right > innerWidth + 1) faults.push(`off the screen: ${name}`);
    if (part.matches("button, a")) continue;
    for (let frame = part; frame.id !== "view"; frame = frame.parentNode) {
      if (getComputedStyle(frame).overflowY === "visible") continue;
      const { top, bottom } = frame.getBoundingClientRect();
      const isClipped = frame === part && part.scrollHeight > part.clientHeight + 2;
      if (isClipped || frame.scrollTop || box.top < top - 1 || box.bottom > bottom + 1) faults.push(`cut off: ${name}`);
    }
  }
  return faults;
}"""


def resize(page, width, height):
    """Returns once the page has had a frame in which to fit its words to the new size."""
    if page.viewport_size != (size := {"width": width, "height": height}):
        page.set_viewport_size(size)
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
