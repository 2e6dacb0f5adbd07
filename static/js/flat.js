// One phone in the middle of the table. A tap on [data-lays-flat] sets the class "flat", for this device alone.
import { all, on, one } from "./dom.js";
import { fit } from "./fit.js";
import { changeScreen } from "./taps.js";

let isWanted = false;
try {
  isWanted = localStorage.getItem("flat") === "yes";
} catch {
  // Storage is forbidden, so it is not remembered.
}

const removeEcho = () => document.getElementById("echo")?.remove();

/** The news once more, for the far side of the table. It is for the eye only. */
function addEcho() {
  const news = one("#news");
  const echo = /** @type {HTMLElement} */ (news.cloneNode(true));
  for (const part of [echo, ...all("*", echo)]) {
    for (const name of ["id", "tabindex", "data-say", "data-unlogged"]) part.removeAttribute(name);
  }
  echo.id = "echo";
  echo.setAttribute("aria-hidden", "true");
  news.after(echo);
}

function lay() {
  // The lobby and the ending are read upright.
  const isFlat = isWanted && all("[data-lays-flat]").length > 0;
  document.documentElement.classList.toggle("flat", isFlat);
  removeEcho();
  if (isFlat) addEcho();
}

on("click", ({ target }) => {
  if (!target.closest("[data-lays-flat]")) return;
  isWanted = !isWanted;
  changeScreen(true, () => {
    lay();
    fit();
  });
  try {
    localStorage.setItem("flat", isWanted ? "yes" : "no");
  } catch {}
});
on("live:before", removeEcho);
on("live:after", lay);
lay();
