// The share page.
import { on, one } from "./dom.js";
import { drawResult } from "./result_picture.js";
import { offerSending, report } from "./sending.js";

const saveLink = () => /** @type {HTMLAnchorElement} */ (one("#save"));
/** @type {{ result?: string, failed?: boolean, picture?: { files: File[], src: string, href: string } }} */
let drawn = {};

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

offerSending(() => drawn.picture?.files);
on("live:page", show);
show();
