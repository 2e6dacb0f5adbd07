// Picks: the boxes ticked on the table. They are for one round, and are posted with the version of the first.
import { all, on } from "./dom.js";
import { readFields, writeFields } from "./fields.js";
import { load, save } from "./tab_storage.js";
import { changeScreen } from "./taps.js";
import { live, shown, stage } from "./view.js";

/** @type {{ version: string, round: string } | undefined} */
let begun;

const ticked = () => /** @type {HTMLInputElement[]} */ (all("input:checked", live));
const round = () => `${location.pathname} ${stage()} ${live.querySelector("[data-round]")?.textContent}`;

export const pickedVersion = () => begun?.version;

/** With its face's class, so that the styles draw the face before it. @param {Element} box */
function nameOf({ parentElement: seat }) {
  const name = seat?.querySelector(".name")?.cloneNode(true);
  return name ? Object.assign(name, { className: seat?.querySelector(".face")?.classList[1] ?? "" }) : "";
}

function showPicks() {
  if (begun && begun.round !== round()) return clearPicks();
  const picks = ticked();
  begun = picks.length ? (begun ?? { version: shown().version, round: round() }) : undefined;
  const comma = document.documentElement.lang === "ja" ? "、" : ", ";
  for (const part of all("[data-picks]", live)) {
    part.replaceChildren(...picks.flatMap((box) => [comma, nameOf(box)]).slice(1));
  }
  live.classList.toggle("picked", picks.length > 0);
}

/** @returns {void} */
export function clearPicks() {
  for (const box of ticked()) box.checked = false;
  begun = undefined;
  showPicks();
}

/** After this phone's own entry, such as a Ceremony remembered halfway, the picks are for the table as it now is. */
export function renewPicks() {
  if (begun) begun.version = shown().version;
}

/** They outlast a visit to another page. */
function putBack() {
  const kept = load("picks");
  if (kept?.begun?.round === round()) {
    writeFields(live, kept.fields);
    begun = kept.begun;
  }
  showPicks();
}

on("change", ({ target }) => live.contains(target) && showPicks());
on("click", ({ target }) => target.closest("button[data-spends-picks]:not([name])") && changeScreen(true, clearPicks));
on("live:after", showPicks);
on("step:leaving", () => save("picks", { begun, fields: readFields(live) }));
on("step:returned", putBack);
putBack();
