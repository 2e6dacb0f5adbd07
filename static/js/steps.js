// This tab's history: one step for each of the browser's entries, holding what the reader left there.
import { all, on, tell } from "./dom.js";
import { readFields, writeFields } from "./fields.js";
import { load, save } from "./tab_storage.js";

/** @import { Fields } from "./fields.js" */
/** @typedef {{ address: string, html: string, game?: string, fields?: Fields, scroll?: number }} Sheet */
/** @typedef {object} Step
 * @property {string} [path]
 * @property {string} [address]
 * @property {boolean} [sent] It was left by sending its form.
 * @property {Fields} [fields]
 * @property {string[]} [formIds]
 * @property {number} [scroll]
 * @property {number} [depth] How many steps above the bare table.
 * @property {Sheet} [sheet]
 * @property {string} [notice] */

const MOST_STEPS = 50;
const path = location.pathname;
const page = document.querySelector("main.page");
/** @type {Record<string, Step>} */
let steps = {};
let at = -1;
let isReplaced = false;

const store = () => save("steps", { steps, at, isReplaced });

export function here() {
  steps[at] ??= { path };
  return steps[at];
}

/** @param {Step} step @param {"pushState" | "replaceState"} how */
export function addStep(step, how = "pushState") {
  at += 1;
  for (const n in steps) if (+n >= at || +n < at - MOST_STEPS) delete steps[n];
  steps[at] = { path, ...step };
  history[how]({ step: at }, "");
}

/** Forgets every sheet and notice but those of the last `kept` steps. @param {number} kept */
export function forgetSheets(kept) {
  const others = Object.entries(steps).filter(
    ([n, step]) => (step.sheet || step.notice) && (+n > at || +n <= at - kept),
  );
  for (const [, step] of others) step.sheet = step.notice = undefined;
  if (others.length) store();
}

/** Leaves for a page that takes this step's place. @param {string} address */
export function replacePage(address) {
  isReplaced = true;
  location.replace(address);
}

function arrive() {
  const stored = load("steps") ?? { steps: {}, at: -1 };
  ({ steps, at } = stored);
  isReplaced = false;
  if (history.state?.step >= 0) at = history.state.step;
  else {
    if (!document.referrer.startsWith(location.origin)) steps = {};
    if (stored.isReplaced) at -= 1;
    addStep({}, "replaceState");
  }
}

/** Back fetches a page afresh. A form that makes a table gets its old id again, so that it makes no second one. */
function keepFormIds() {
  const ids = /** @type {HTMLInputElement[]} */ (all("form[method=post] > [name=id]"));
  const fields = ids.filter(({ form }) => !form?.elements.namedItem("version"));
  for (const [n, field] of fields.entries()) field.value = here().formIds?.[n] ?? field.value;
  here().formIds = fields.map((field) => field.value);
}

function putBack() {
  const step = here();
  step.sent = false;
  keepFormIds();
  if (!page || !step.fields) return;
  writeFields(page, step.fields);
  scrollTo(0, step.scroll ?? 0);
}

addEventListener("popstate", ({ state }) => {
  const from = here();
  if (state?.step >= 0) at = state.step;
  // A link within the page makes an entry too.
  else addStep({}, "replaceState");
  tell("step:moved", from);
});

// An arrow marked data-back returns to the last other page that the reader was on, and its address is the fallback.
// It passes over a page that was left by sending its form, and other views of this page unless it names one.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.href === location.href) isReplaced = true;
  if (!link.hasAttribute("data-back")) return;
  let to = at - 1;
  while (steps[to] && (steps[to].sent || (steps[to].path === path && steps[to].address !== link.href))) to -= 1;
  event.preventDefault();
  if (steps[to] && at - to < history.length) history.go(to - at);
  // Or the arrow on that page would lead back to this one.
  else replacePage(link.href);
});

on("submit", ({ target }) => {
  if (target.getAttribute("method") === "post") here().sent = true;
});

addEventListener("pagehide", () => {
  tell("step:leaving");
  Object.assign(here(), { address: location.href }, page && { fields: readFields(page), scroll: scrollY });
  store();
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  arrive();
  // WebKit keeps the whole page, but then empties whatever has autocomplete off.
  setTimeout(() => {
    putBack();
    tell("step:returned");
  });
});

arrive();
putBack();
