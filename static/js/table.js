// The table page. Every phone is sent the same view, and this makes it the phone's own.
import "./posts.js";
import "./coach.js";
import "./fit.js";
import "./flat.js";
import "./motion.js";
import "./peek.js";
import { all, on, one, openDialog } from "./dom.js";
import { changeScreen } from "./taps.js";
import { live, shown } from "./view.js";

const { me, youLabel } = document.body.dataset;
let focusedId = "";
/** The words of a dispute that the reader has put aside, to see the table. */
let putAside = "";

const dispute = () => /** @type {HTMLDialogElement | null} */ (document.getElementById("dispute"));

function personalise() {
  if (me) {
    for (const name of all(`[data-person="${me}"] .name`, live)) name.dataset.you = youLabel;
    for (const part of all(`[data-people~="${me}"]`, live)) part.classList.add("me");
  }
  for (const control of all(
    ".watcher #live :is(button:not(.bar *, [data-close], [data-local], #dispute-call), input)",
  )) {
    control.toggleAttribute("disabled", true);
  }
  // A dispute opens over everything, sheets too.
  const dialog = dispute();
  if (!dialog) putAside = "";
  else if (putAside !== dialog.textContent) openDialog(dialog);
  if (dialog) one("#dispute-call").hidden = dialog.open;
}

/** @param {boolean} isAside */
function setAside(isAside) {
  putAside = (isAside && dispute()?.textContent) || "";
  if (isAside) dispute()?.close();
  personalise();
}

on("live:before", () => {
  focusedId = live.contains(document.activeElement) ? document.activeElement?.id || "news" : "";
});

on("live:after", () => {
  // The page was made for someone who has since been removed.
  if (me && !shown().everyone.split(" ").includes(me)) location.reload();
  personalise();
  if (focusedId && !live.contains(document.activeElement)) {
    (document.getElementById(focusedId) ?? document.getElementById("news"))?.focus({ preventScroll: true });
  }
});

on("close", ({ target }) => target === dispute() && !dispute()?.open && setAside(true), true);
on("click", ({ target }) => {
  const button = target.closest("#dispute-call, #dispute [data-close]");
  if (button) changeScreen(true, () => setAside(button.id !== "dispute-call"));
});

on("htmx:after:process", () => document.body.removeAttribute("data-loading"));
// After any sheet that the reader is returning to.
on("DOMContentLoaded", personalise);
