// The big-screen board.
import "./fit.js";
import "./motion.js";
import { all, on, one } from "./dom.js";
import { shown } from "./view.js";

// The card effects never change, so they stay out of the live view. Show those of the game being played.
on("live:after", () => {
  for (const list of all(".effects")) {
    list.hidden = list.dataset.of !== shown().game || one("#view").matches(".gathering");
  }
});
