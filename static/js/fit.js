// Keeps words whole in the room that they have. An element with data-fit="3" gets the classes tight-1 to tight-3,
// one more at a time, until neither it nor a part marked data-whole overflows. Its styles say what each step gives up.
// With data-brief-after="2", if two steps are not enough, it gets the class "brief" and starts again from the largest.
(() => {
  function tighten(part, most) {
    const boxes = [part, ...part.querySelectorAll("[data-whole]")].filter((box) => box.hasAttribute("data-whole"));
    const overflows = () => boxes.some((box) => box.scrollHeight > box.clientHeight + 1);
    part.classList.remove(...[...part.classList].filter((name) => name.startsWith("tight-")));
    for (let step = 1; overflows(); step++) {
      if (step > most) return false;
      part.classList.add(`tight-${step}`);
    }
    return true;
  }

  function fit() {
    for (const part of document.querySelectorAll("[data-fit]")) {
      const { fit: steps, briefAfter } = part.dataset;
      part.classList.remove("brief");
      if (briefAfter && tighten(part, briefAfter)) continue;
      if (briefAfter) part.classList.add("brief");
      tighten(part, steps);
    }
  }

  // On the window, so that other scripts have shown and hidden their parts first.
  ["DOMContentLoaded", "live:after", "resize"].forEach((name) => addEventListener(name, fit));
  // A view brings its own styles, which may arrive after it.
  document.addEventListener("load", ({ target }) => target.matches?.("link") && fit(), true);
})();
