// The coach shows one tip at a time. A tap turns to the next, on this phone alone.
import { all, on } from "./dom.js";
import { shown } from "./view.js";

let reading = { version: "", tip: 0 };

function showTip() {
  if (reading.version !== shown().version) reading = { version: shown().version, tip: 0 };
  const tips = all("#next-tip > span");
  for (const [n, tip] of tips.entries()) tip.hidden = n !== reading.tip % tips.length;
}

on("click", ({ target }) => {
  if (!target.closest("#next-tip")) return;
  reading.tip += 1;
  showTip();
});
on("live:after", showTip);
showTip();
