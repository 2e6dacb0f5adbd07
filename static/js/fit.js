// Keeps words whole in the room that they have. An element with data-fit="3" gets the classes tight-1 to tight-3,
// one more at a time, until neither it nor a part marked data-whole overflows. Its styles say what each step gives up.
(() => {
  function fit() {
    for (const part of document.querySelectorAll("[data-fit]")) {
      const steps = Array.from({ length: part.dataset.fit }, (_, n) => `tight-${n + 1}`);
      const boxes = [part, ...part.querySelectorAll("[data-whole]")].filter((box) => box.hasAttribute("data-whole"));
      const overflows = () => boxes.some((box) => box.scrollHeight > box.clientHeight + 1);
      part.classList.remove(...steps);
      while (steps.length && overflows()) part.classList.add(steps.shift());
    }
  }

  // On the window, so that other scripts have shown and hidden their parts first.
  ["DOMContentLoaded", "live:after", "resize"].forEach((name) => addEventListener(name, fit));
  // A view brings its own styles, which may arrive after it.
  document.addEventListener("load", ({ target }) => target.matches?.("link") && fit(), true);
})();
