// The share page. On plain http there is no share sheet and no clipboard API, so each has an older way behind it.
import { all, on, one } from "./dom.js";
import { drawResult } from "./result_picture.js";

const text = () => [...one("#message").children].map((line) => line.textContent.trim().replace(/ +/g, " ")).join("\n");
const saveLink = () => /** @type {HTMLAnchorElement} */ (one("#save"));
/** @type {{ result?: string, failed?: boolean, picture?: { files: File[], src: string, href: string } }} */
let drawn = {};

/** @param {string} outcome */
function report(outcome) {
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

function send() {
  const files = drawn.picture?.files;
  const withPicture = files && navigator.canShare?.({ files });
  navigator.share(withPicture ? { text: text(), files } : { text: text() }).catch((error) => {
    // Closing the sheet, or tapping again while it opens, is no failure.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) copyText();
  });
}

/** @param {HTMLElement} message */
async function draw(message) {
  drawn = { result: message.innerHTML };
  const mine = drawn;
  try {
    const canvas = await drawResult(message);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
    const files = [new File([blob], saveLink().download, { type: blob.type })];
    mine.picture = { files, src: canvas.toDataURL("image/png"), href: URL.createObjectURL(blob) };
  } catch {
    mine.failed = true;
  }
  show();
}

// The page follows its table, since an ending can be undone. Each redrawing takes the picture off.
function show() {
  const message = document.getElementById("message");
  if (!message) return;
  one("#send").hidden = !navigator.share;
  if (drawn.result !== message.innerHTML) return draw(message);
  if (drawn.failed) return report("no_picture");
  if (!drawn.picture) return;
  Object.assign(one("#picture"), { src: drawn.picture.src, hidden: false });
  Object.assign(saveLink(), { href: drawn.picture.href, hidden: false });
  report("hold");
}

on("click", ({ target }) => (target.closest("#copy") ? copyText() : target.closest("#send") && send()));
on("live:page", show);
show();
