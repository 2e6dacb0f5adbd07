// Small helps with the forms in sheets.
import { all, on } from "./dom.js";

/** @type {(part: ParentNode, selector: string) => HTMLInputElement[]} */
const inputs = (part, selector) => all(selector, part);
/** @param {Element} box */
const placeOf = (box) => Number(box.nextElementSibling?.getAttribute("data-place")) || Infinity;

/** Boxes under data-in-order are numbered as they are ticked. Each holds its own place, so the order goes wherever
 * the sheet's markup does. @param {ParentNode} part */
export const tickedInOrder = (part) => inputs(part, "[data-in-order] :checked").sort((a, b) => placeOf(a) - placeOf(b));

/** @param {ParentNode} part @param {string[]} order */
export function numberBoxes(part, order = tickedInOrder(part).map((box) => box.value)) {
  for (const box of inputs(part, "[data-in-order] input")) {
    box.nextElementSibling?.setAttribute("data-place", String(order.indexOf(box.value) + 1));
  }
}

on("change", ({ target }) => {
  const group = target.closest("[data-in-order]");
  if (group) numberBoxes(group);
});

// Enter on a ticked box would otherwise press the form's first button, whatever that is.
on("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[type=checkbox], [type=radio]")) return;
  event.preventDefault();
  event.target.click();
});

// A number that no further digit could follow moves on to the next field.
on("input", ({ target }) => {
  const group = target.closest("[data-highest]");
  if (!group || !(target instanceof HTMLInputElement)) return;
  const fields = inputs(group, "input");
  if (Number(target.value) * 10 > Number(group.getAttribute("data-highest")))
    fields[fields.indexOf(target) + 1]?.focus();
});
