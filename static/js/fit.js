// Keeps words whole in the room that they have. An element with data-fit="3" gets the classes tight-1 to tight-3,
// one more at a time, until neither it nor a part marked data-whole overflows. Its styles say what each step gives up.
// With data-brief-after="2", if two steps are not enough, it gets the class "brief" and starts again from the largest.
import { all, on } from "./dom.js";

/** @param {Element} part @param {number} most @returns {boolean} whether it fits */
function tighten(part, most) {
  const boxes = [part, ...all("[data-whole]", part)].filter((box) => box.hasAttribute("data-whole"));
  const overflows = () => boxes.some((box) => box.scrollHeight > box.clientHeight + 1);
  part.classList.remove(...[...part.classList].filter((name) => name.startsWith("tight-")));
  for (let step = 1; overflows(); step++) {
    if (step > most) return false;
    part.classList.add(`tight-${step}`);
  }
  return true;
}

export function fit() {
  for (const part of all("[data-fit]")) {
    const { fit: steps, briefAfter } = part.dataset;
    part.classList.remove("brief");
    if (briefAfter && tighten(part, Number(briefAfter))) continue;
    if (briefAfter) part.classList.add("brief");
    tighten(part, Number(steps));
  }
}

// On the window, so that other scripts have shown and hidden their parts first.
for (const name of ["DOMContentLoaded", "live:after", "resize"]) addEventListener(name, fit);
// A view brings its own styles, which may arrive after it.
on("load", ({ target }) => target instanceof HTMLLinkElement && fit(), true);
