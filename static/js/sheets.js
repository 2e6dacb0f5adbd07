// Sheets open over the table, and notices over sheets. Each is a step in the history, so Back closes one at a time.
import { all, on, one, openDialog } from "./dom.js";
import { readFields, writeFields } from "./fields.js";
import { numberBoxes, tickedInOrder } from "./forms.js";
import { morph, onAnswer } from "./redraw.js";
import { addStep, forgetSheets, here, replacePage } from "./steps.js";
import { changeScreen } from "./taps.js";
import { isSending, live, shown, stage } from "./view.js";

/** @import { Step } from "./steps.js" */

// A sheet that is opened during a game closes with that game, unless it is live, a rule or a name.
const OUTLASTS_GAME = "[data-live], .rules, .field [name=name]";

const [sheet, notice] = /** @type {HTMLDialogElement[]} */ ([one("#sheet"), one("#notice")]);
const body = one("#sheet-body");
/** Set while the browser is going back. Nothing may be added to its history until it has.
 * @type {Promise<void> | undefined} */
let returning;
let stopReturning = () => {};
let escaped = false;

const depth = () => here().depth ?? 0;
const liveAddress = () => body.firstElementChild?.getAttribute("data-live") ?? undefined;
const isOfAnotherGame = () => (here().sheet?.game ?? stage()) !== stage();

/** @param {HTMLDialogElement} dialog @param {string} html */
function fill(dialog, html) {
  const part = one(".stack", dialog);
  htmx.swap({ text: html, target: part, sourceElement: part, swap: "innerHTML" });
  openDialog(dialog);
  part.scrollTop = 0;
  (all("[autofocus]", part)[0] ?? part).focus({ preventScroll: true });
}

/** @param {Step} step */
function keep(step) {
  if (!sheet.open || !step.sheet) return;
  const html = body.innerHTML.replace(/ (aria-disabled|data-htmx-powered)="true"/g, "").replaceAll("htmx-request", "");
  Object.assign(step.sheet, { html, fields: readFields(body), scroll: body.scrollTop });
}

/** Shows the step that Back or Forward has arrived at. @param {Step} [from] */
function restore(from) {
  const step = here();
  if (depth() && (!(step.sheet || step.notice) || isOfAnotherGame())) return void close();
  if (step.sheet && !(sheet.open && step.sheet === from?.sheet)) {
    notice.close();
    fill(sheet, step.sheet.html);
    writeFields(body, step.sheet.fields);
    body.scrollTop = step.sheet.scroll ?? 0;
    if (liveAddress() !== undefined) refreshSheet();
  }
  if (step.notice) fill(notice, step.notice);
  else notice.close();
  if (!step.sheet) sheet.close();
}

/** @param {string} html @param {string} [fetchedFrom] */
export async function showSheet(html, fetchedFrom) {
  await returning;
  changeScreen(true, () => {
    const step = here();
    const before = step.sheet?.address;
    const { scrollTop } = body;
    keep(step);
    notice.close();
    fill(sheet, html);
    const address = liveAddress() || fetchedFrom || before || "";
    const game = "playing" in shown() && !body.querySelector(OUTLASTS_GAME) ? stage() : undefined;
    // The answer to a sheet's own post is no new step, and a notice gives its step to the sheet that it leads to.
    if (address === before) body.scrollTop = scrollTop;
    if (address === before || step.notice) Object.assign(step, { sheet: { address, html, game }, notice: undefined });
    else addStep({ depth: depth() + 1, sheet: { address, html, game } });
  });
}

/** @param {string} html */
export async function showNotice(html) {
  await returning;
  changeScreen(true, () => {
    const step = here();
    if (step.notice) step.notice = html;
    else addStep({ depth: depth() + 1, sheet: step.sheet, notice: html });
    fill(notice, html);
  });
}

/** @param {number} steps */
function goBack(steps) {
  if (!steps || returning) return;
  document.body.setAttribute("data-returning", "");
  returning = new Promise((arrived) => {
    // A browser that has lost those entries would never say so.
    const timer = setTimeout(() => stopReturning(), 3000);
    stopReturning = () => {
      clearTimeout(timer);
      returning = undefined;
      document.body.removeAttribute("data-returning");
      arrived();
    };
  });
  history.go(-steps);
}

/** Closes everything for good: Forward must not show a memory game's last question again. */
async function close(isOwn = true) {
  if (returning) await returning;
  goBack(depth());
  forgetSheets(0);
  changeScreen(isOwn, () => {
    notice.close();
    sheet.close();
  });
}

async function closeNotice() {
  if (returning) await returning;
  goBack(here().notice ? 1 : 0);
  changeScreen(true, () => notice.close());
}

/** After `form`'s post has worked. What was typed in another of the sheet's forms keeps it open.
 * @param {Element} [form] */
export function finishSheet(form) {
  const fields = /** @type {HTMLInputElement[]} */ (all("input:not([type]), textarea", body));
  const isUnsent = fields.some((field) => field.form !== form && field.value !== field.defaultValue);
  if (sheet.open && !notice.open && isUnsent) refreshSheet();
  else close();
}

/** For a sheet's own back arrow. Without a sheet before it, the arrow's address is fetched instead. */
export function stepBack() {
  if (depth() > 1) goBack(1);
  return depth() > 1;
}

/** @param {string} address */
export async function leaveFor(address) {
  close();
  await returning;
  location.assign(address);
}

export function refreshSheet() {
  const address = sheet.open && here().sheet?.address;
  if (address) htmx.ajax("GET", address, { source: sheet });
}

onAnswer(sheet, (html, { request, response }) => {
  if (!sheet.open || request.action !== here().sheet?.address) return;
  const order = tickedInOrder(body).map((box) => box.value);
  changeScreen(false, () => {
    // A refusal comes as a notice. It takes the place of what may no longer be seen.
    morph(body, response?.raw.ok ? html : `<i hidden data-live></i>${html.replace("notice-title", "sheet-title")}`);
    numberBoxes(body, order);
  });
});

on("live:after", () => {
  // Only what is open now outlasts a change.
  forgetSheets(depth());
  if (isOfAnotherGame() && !isSending()) close(false);
  else if (liveAddress() !== undefined) refreshSheet();
});

on("step:moved", ({ detail: from }) => {
  stopReturning();
  keep(from);
  changeScreen(true, () => restore(from));
});
on("step:leaving", () => keep(here()));
addEventListener("pageshow", ({ persisted }) => persisted && restore());

/** The browser closes a dialog itself for Escape, and on Android for Back, which should go one step only.
 * @param {{ target: Element }} event */
function followClosing({ target }) {
  if (target === sheet && !sheet.open && here().sheet) goBack(escaped ? depth() : 1);
  if (target === notice && !notice.open && here().notice) goBack(1);
  escaped = false;
  // The control that opened it may be gone by now.
  if (!document.activeElement?.closest("#live, dialog[open]")) document.getElementById("news")?.focus();
}
on("keydown", ({ key }) => (escaped = key === "Escape"), true);
on("close", followClosing, true);

on("click", (event) => {
  const { target } = event;
  const dialog = target.closest("#sheet, #notice");
  if (!dialog || event.defaultPrevented) return;
  const closes = target.closest("[data-close]")?.getAttribute("data-close");
  const isBeside = target === dialog && !dialog.querySelector("input:not([type=hidden]), select");
  if (closes !== undefined || isBeside) return dialog === sheet || closes === "all" ? close() : closeNotice();
  // The menu is only a way through, so Back from the page that it leads to is the bare table.
  const link = /** @type {HTMLAnchorElement | null} */ (target.closest(".rows a[href]:not([type])"));
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (depth() === 1) replacePage(link.href);
  else leaveFor(link.href);
});

// A link from another page may name a sheet to open: #sheet=options, or #sheet=review?game=2.
on("DOMContentLoaded", () => {
  forgetSheets(depth());
  const linked = /^#sheet=(\w+(\?\w+=\w+)?)$/.exec(location.hash)?.[1];
  if (!linked) return restore();
  history.replaceState(history.state, "", location.pathname);
  htmx.ajax("GET", live.dataset.sheets + linked, "#sheet-body");
});
