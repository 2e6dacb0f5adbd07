// Sends or copies the words of #message. On plain http there is no share sheet and no clipboard API, so each has an
// older way behind it.
import { all, on, one } from "./dom.js";

const text = () => [...one("#message").children].map((line) => line.textContent.trim().replace(/ +/g, " ")).join("\n");

/** @param {string} outcome */
export function report(outcome) {
  for (const line of all("[data-outcome]")) line.hidden = line.dataset.outcome !== outcome;
}

function copyBySelecting() {
  getSelection()?.selectAllChildren(one("#message"));
  /** @param {ClipboardEvent} event */
  const plainly = (event) => {
    event.clipboardData?.setData("text/plain", text());
    event.preventDefault();
  };
  document.addEventListener("copy", plainly);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", plainly);
  if (copied) getSelection()?.removeAllRanges();
  report(copied ? "copied" : "selected");
}

function copyText() {
  if (!navigator.clipboard) return copyBySelecting();
  navigator.clipboard.writeText(text()).then(() => report("copied"), copyBySelecting);
}

/** @param {File[]} [files] */
function send(files) {
  const withPicture = files && navigator.canShare?.({ files });
  navigator.share(withPicture ? { text: text(), files } : { text: text() }).catch((error) => {
    // Closing the sheet, or tapping again while it opens, is no failure.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) copyText();
  });
}

/** @param {() => File[] | undefined} [picture] What goes with the words. */
export function offerSending(picture) {
  on("click", ({ target }) => (target.closest("#copy") ? copyText() : target.closest("#send") && send(picture?.())));
}
