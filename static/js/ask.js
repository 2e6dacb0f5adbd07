// The rulebook. htmx answers a form marked data-answers as it changes, and this does what htmx cannot.
import { all, on, one } from "./dom.js";

/** @param {{ target: Element }} event */
const isAsking = ({ target }) => target.matches?.("form[data-answers]");

function showOffline() {
  const answers = one("#answers");
  answers.textContent = answers.dataset.offline ?? "";
}

on("htmx:config:request", (event) => {
  if (!isAsking(event)) return;
  const cause = event.detail.ctx.sourceEvent;
  if (cause instanceof InputEvent && cause.isComposing) event.preventDefault();
  // Put a phone's keyboard away, since it covers the answer.
  if (cause?.type === "submit" && matchMedia("(pointer: coarse)").matches) all("#question")[0]?.blur();
});

/** Once tapped, the empty box offers questions. They outlast the focus, or the cards would move under a finger.
 * @param {Event} event */
function offerIfEmpty({ target }) {
  if (target instanceof HTMLInputElement && target.id === "question") {
    target.form?.classList.toggle("offering", !target.value);
  }
}

on("focusin", offerIfEmpty);
on("input", offerIfEmpty);

on("htmx:error", (event) => isAsking(event) && showOffline());

on("htmx:before:response", (event) => {
  if (!isAsking(event)) return;
  const { request, response } = event.detail.ctx;
  if (!response?.raw.ok) {
    event.preventDefault();
    showOffline();
  } else if (!event.target.closest("dialog")) {
    // So that a reload, the back button and a change of language all return to this answer.
    history.replaceState(history.state, "", request.action);
    /** @type {HTMLAnchorElement} */ (one(".language")).search = `${new URLSearchParams({ back: request.action })}`;
  }
});

for (const button of all("[data-print]")) {
  button.hidden = false;
  button.onclick = () => print();
}
