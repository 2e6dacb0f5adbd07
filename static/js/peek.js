// Hold a [data-peek] button to see what is at its address. It is fetched on each press and thrown away on letting go,
// and lies outside the sheet's body, so that it is in no step of the history.
import { on, one } from "./dom.js";

const peek = Object.assign(document.createElement("div"), { id: "peek" });
/** The pointer, or the key, that holds the button. @type {number | string | undefined} */
let holder;

/** @param {HTMLElement} button @param {number | string} by */
function press(button, by) {
  holder = by;
  peek.style.setProperty("--above", `${innerHeight - button.getBoundingClientRect().top + 4}px`);
  one("#sheet").append(peek);
  htmx.ajax("GET", button.dataset.peek ?? "", { source: button, target: peek, swap: "innerHTML" });
}

function letGo() {
  holder = undefined;
  peek.replaceChildren();
  peek.remove();
}

/** A browser sends no click while a finger is down, so a card is chosen by sliding onto it or by another finger.
 * @param {PointerEvent} event */
function choose({ clientX, clientY }) {
  const label = holder !== undefined && document.elementFromPoint(clientX, clientY)?.closest("#peek label");
  if (label) /** @type {HTMLInputElement} */ (one(`#${label.getAttribute("for")}`, peek)).checked = true;
}

/** @param {Element} target */
const buttonAt = (target) => /** @type {HTMLElement | null} */ (target.closest("[data-peek]"));

on("pointerdown", (event) => {
  const button = buttonAt(event.target);
  if (!button || holder !== undefined) return choose(event);
  button.setPointerCapture(event.pointerId);
  press(button, event.pointerId);
});
on("pointermove", choose);
on("keydown", ({ target, key }) => {
  const button = buttonAt(target);
  if (button && holder === undefined && [" ", "Enter"].includes(key)) press(button, key);
});
on("pointerup", ({ pointerId }) => pointerId === holder && letGo());
on("pointercancel", ({ pointerId }) => pointerId === holder && letGo());
on("keyup", ({ key }) => key === holder && letGo());
on("contextmenu", (event) => buttonAt(event.target) && event.preventDefault());
// An answer that arrives too late is dropped.
on("htmx:after:request", (event) => event.detail.ctx.target === peek && !peek.isConnected && event.preventDefault());
on("visibilitychange", letGo);
on("step:moved", letGo);
on("close", letGo, true);
addEventListener("blur", letGo);
