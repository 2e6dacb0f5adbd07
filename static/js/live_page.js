// A live page fetches itself again whenever its table changes. If it is now refused, the refusal takes its place.
import { followTable } from "./connection.js";
import { one, tell } from "./dom.js";
import { morph, onAnswer } from "./redraw.js";
import { changeScreen } from "./taps.js";

const source = one("#live-page");
const page = one("main");
let drawn = "";

onAnswer(source, (text) => {
  const html = one("main", new DOMParser().parseFromString(text, "text/html")).innerHTML;
  if (html === drawn) return;
  // The first fetch only makes sure that nothing was missed while the page loaded.
  if (drawn) changeScreen(false, () => morph(page, html));
  else morph(page, html);
  drawn = html;
  tell("live:page");
});

followTable((view) => {
  one("#dispute-call").hidden = !view.includes('id="dispute"');
  // As a page, not as a sheet.
  htmx.ajax("GET", location.pathname + location.search, { source, headers: { "HX-Request": "false" } });
});
