// A tap is meant for what was there when the finger set off. So whatever a change has just uncovered takes no taps
// for a moment: under the finger after this phone's own tap, and anywhere after another phone's.
import { all, on, topDialog } from "./dom.js";
import { load, save } from "./tab_storage.js";

const DOUBLE_TAP = 350;
const BOUNCE = 250;
const REACTION = 500;
const FINGER = 40;
const CONTROLS = "button, a, label, summary";
const MEANING = ["id", "name", "value", "href", "hx-get", "hx-post", "hx-vals"];

/** @type {WeakMap<Element, { until: number, quietly: boolean }>} */
const held = new WeakMap();
/** The last tap that was taken. A key has no `x`. */
let last = { x: 0, y: 0, at: -DOUBLE_TAP, id: "" };
let fingerFell = 0;
let hintTimer = 0;

const now = () => performance.now();
const reachable = () => all(CONTROLS, topDialog());
// An answer that was slow may arrive just as its sender taps again.
const secondTapWindow = () => Math.max(BOUNCE, last.at + DOUBLE_TAP - now());

/** What a control does, and roughly where. @param {Element} control */
function describe(control) {
  const { x, y } = control.getBoundingClientRect();
  return [...MEANING.map((name) => control.getAttribute(name)), Math.round(x / 16), Math.round(y / 16)].join();
}

/** @param {Element} control */
function isUnderFinger(control) {
  if (!last.x) return control === document.activeElement;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return last.x > left - FINGER && last.x < right + FINGER && last.y > top - FINGER && last.y < bottom + FINGER;
}

/** Refuses any finger that falls before `ms` from now. @param {Element} control @param {number} ms */
function hold(control, ms, quietly = true) {
  const until = Math.max(held.get(control)?.until ?? 0, now() + ms);
  held.set(control, { until, quietly });
  if (control.matches("dialog")) return;
  if (until <= now()) return control.removeAttribute("aria-disabled");
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => held.get(control)?.until === until && control.removeAttribute("aria-disabled"), until - now());
}

/** Everything that redraws the screen, or opens or closes a dialog, does it through here.
 * @param {boolean} isOwn whether this phone's tap caused it @param {() => void} redraw */
export function changeScreen(isOwn, redraw) {
  const dialogBefore = topDialog();
  const before = new Set(reachable().map(describe));
  redraw();
  const dialog = topDialog();
  // A dialog that comes or goes unasked takes longer to notice.
  const reaction = dialog === dialogBefore ? REACTION : 2 * REACTION;
  for (const control of reachable()) {
    if (before.has(describe(control))) {
      // Redrawing strips the mark.
      if ((held.get(control)?.until ?? 0) > now()) hold(control, 0, held.get(control)?.quietly);
    } else if (isOwn && isUnderFinger(control)) hold(control, secondTapWindow());
    else hold(control, isOwn ? 0 : reaction, false);
  }
  // A tap beside a dialog closes it.
  if (dialog && (isOwn || dialog !== dialogBefore)) hold(dialog, isOwn ? secondTapWindow() : reaction);
}

function hint() {
  const toast = document.getElementById("hint");
  if (!toast) return;
  toast.textContent = toast.dataset.text ?? "";
  clearTimeout(hintTimer);
  hintTimer = setTimeout(() => toast.replaceChildren(), 2500);
}

/** @param {MouseEvent & { target: Element }} event */
function checkTap(event) {
  const control = event.target.closest(CONTROLS) ?? event.target;
  // The event's own time, since a lagging phone gets round to it much later.
  const at = (event.detail && fingerFell) || event.timeStamp;
  fingerFell = 0;
  // Enter in a field presses its form's button, wherever the finger last was.
  if (!event.detail && /** @type {HTMLInputElement} */ (document.activeElement).selectionStart != null) return;
  const waiting = held.get(control);
  if (waiting && at < waiting.until) {
    event.preventDefault();
    event.stopImmediatePropagation();
    // A finger that goes on bouncing is still on its first tap.
    return waiting.quietly ? hold(control, BOUNCE) : hint();
  }
  last = { x: event.detail && event.clientX, y: event.clientY, at: event.timeStamp, id: control.id };
  // Unfolding something moves what is around it.
  if (control.matches("summary") && topDialog()) {
    event.preventDefault();
    changeScreen(true, () => control.parentElement?.toggleAttribute("open"));
  }
}

/** The same holds from one page to the next, except for a link that is there to be tapped again, such as "next". */
function arrive() {
  const tap = load("tap");
  save("tap", null);
  if (!tap?.x || Date.now() - tap.date > 5000) return;
  last = { ...tap, at: now() - (Date.now() - tap.date) };
  for (const control of reachable().filter(isUnderFinger)) {
    if (!tap.id || control.id !== tap.id) hold(control, secondTapWindow());
  }
}

on("pointerdown", ({ timeStamp }) => (fingerFell = timeStamp), true);
on("click", checkTap, true);
addEventListener("pagehide", () => save("tap", { ...last, date: Date.now() - (now() - last.at) }));
addEventListener("pageshow", ({ persisted }) => persisted && arrive());
arrive();

// A plain form is sent once. If its answer never comes, it can be sent again.
/** @type {Map<Element, number>} */
const sentAt = new Map();
on("submit", (event) => {
  if (event.target.getAttribute("method") !== "post" || event.defaultPrevented) return;
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < 3000) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});
addEventListener("pagehide", () => sentAt.clear());
