// The big-screen board.
import "./fit.js";
import "./motion.js";
import { all, on, one } from "./dom.js";
import { shown } from "./view.js";

function arrange() {
  one("main").classList.toggle("with-coach", all(".coach").length > 0);
  // The card effects never change, so they stay out of the live view. Show those of the game being played.
  const isIdle = all("#view.gathering, .podium, .board > .over").length > 0;
  for (const list of all(".effects")) list.hidden = isIdle || list.dataset.of !== shown().game;
}

on("live:after", arrange);
arrange();
