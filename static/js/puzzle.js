// A puzzle's pages.
import { all, on } from "./dom.js";
import { offerSending } from "./sending.js";
import { replacePage } from "./steps.js";

// From memory, each turn takes the place of the last, so that Back cannot show it again.
on("click", (event) => {
  const link = event.target.closest("a");
  if (!link?.hasAttribute("data-replace")) return;
  event.preventDefault();
  replacePage(link.href);
});

for (const button of all("#send")) button.hidden = !navigator.share;
offerSending();
