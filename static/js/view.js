// Keeps #live showing the table as it is now, to the eye and to the ear.
import { followTable } from "./connection.js";
import { all, on, one, tell, topDialog } from "./dom.js";
import { morph } from "./redraw.js";
import { changeScreen } from "./taps.js";

export const live = one("#live");
/** What the view says of itself. */
export const shown = () => /** @type {Record<string, string>} */ (one("#view").dataset);
/** Tells one game, or the lobby before it, from the next. */
export const stage = () => `${shown().version.split(".")[0]} ${shown().seen.split(".")[0]}`;
export const isSending = () => document.body.hasAttribute("data-sending");

/** @param {string} html */
export function showView(html, evenIfOlder = false) {
  const newerBy = Number(/data-stamp="(\d+)"/.exec(html)?.[1]) - Number(shown().stamp);
  if (newerBy === 0 || (newerBy < 0 && !evenIfOlder)) return;
  // The stream may bring the result of this phone's tap sooner than its answer does.
  changeScreen(isSending(), () => {
    tell("live:before");
    morph(live, html);
    document.body.dataset.game = shown().game;
    tell("live:after");
  });
  setTimeout(announceNews, 100);
}

function news() {
  const lines = all("#news > *, #dispute-title", live).map((line) => {
    const copy = /** @type {Element} */ (line.cloneNode(true));
    for (const reading of all("rt", copy)) reading.remove();
    return copy.textContent;
  });
  return { version: shown().version, lines };
}

let heard = news();

/** A screen reader hears each move once, and nothing for a mere reconnection. */
function announceNews() {
  const before = heard;
  heard = news();
  const lines = heard.lines.filter((line) => heard.version !== before.version || !before.lines.includes(line));
  if (lines.length) announce(lines.join(" "));
}

/** @param {string} words */
function announce(words) {
  // A sheet that is posting is about to close, and outside an open dialog everything is silent.
  if (isSending()) return void setTimeout(announce, 100, words);
  for (const announcer of all(".announcer")) announcer.replaceChildren();
  one(".announcer", topDialog()).append(Object.assign(document.createElement("span"), { textContent: words }));
}

/** Reading aloud is fetched only once it is switched on, or its switch is shown. */
function loadVoice() {
  try {
    const isWanted = document.querySelector("[data-aloud]") || localStorage.getItem(one("#aloud").dataset.key ?? "");
    if (isWanted && window.speechSynthesis) import("./aloud.js");
  } catch {
    // Storage is forbidden, so it cannot have been left on.
  }
}

on("htmx:after:settle", loadVoice);
loadVoice();
followTable(showView);
