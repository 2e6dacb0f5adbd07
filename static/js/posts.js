// htmx sends every request of the table page. Posts go one at a time, and are tried until answered: their id lets the
// server apply each once. An answer is the table's view, a notice, a sheet or another page.
import { on } from "./dom.js";
import { tickedInOrder } from "./forms.js";
import { clearPicks, pickedVersion, renewPicks } from "./picks.js";
import { fetchUntilAnswered } from "./redraw.js";
import { finishSheet, leaveFor, refreshSheet, showNotice, showSheet, stepBack } from "./sheets.js";
import { changeScreen } from "./taps.js";
import { isSending, live, shown, showView } from "./view.js";

const SLOW = 400;
const page = document.body;
let slowTimer = 0;
/** Of the post that is on its way. Noted as it leaves, since the stream may redraw its button meanwhile. */
let sent = { spendsPicks: false, endsSheet: false };

on("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { method, form, submitter } = ctx.request;
  if (ctx.sourceElement.matches("[data-back]") && stepBack()) return event.preventDefault();
  if (method !== "POST") return;
  if (isSending()) return event.preventDefault();
  const endsSheet = !ctx.sourceElement.closest("#live, [data-stays-open]");
  sent = { spendsPicks: submitter?.hasAttribute("data-spends-picks"), endsSheet };

  const body = /** @type {FormData} */ (ctx.request.body);
  body.set("id", [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join(""));
  body.set("token", page.dataset.token ?? "");
  // A form in a sheet carries what it was opened on. Anything else goes by what is on the screen.
  if (!body.has("version")) body.set("version", (sent.spendsPicks && pickedVersion()) || shown().version);
  if (!body.has("seen")) body.set("seen", shown().seen);
  const boxes = form ? tickedInOrder(form) : [];
  if (boxes.length) body.delete(boxes[0].name);
  for (const box of boxes) body.append(box.name, box.value);

  ctx.fetch = fetchUntilAnswered;
  page.setAttribute("data-sending", "");
  slowTimer = setTimeout(() => page.classList.add("slow-post"), SLOW);
});

on("htmx:after:request", (event) => {
  const { text = "", response, request, target } = event.detail.ctx;
  if (event.defaultPrevented || !response) return;
  const { headers } = response;
  const place = headers.get("HX-Retarget") ?? `#${target?.id}`;
  const otherPage = headers.get("HX-Redirect");
  if (headers.has("X-View")) {
    if (sent.endsSheet) finishSheet(request.form);
    if (sent.spendsPicks && pickedVersion()) changeScreen(true, clearPicks);
    showView(text);
    if (request.action === live.getAttribute("hx-post")) renewPicks();
  } else if (otherPage) {
    leaveFor(otherPage);
  } else if (place === "#notice-body") {
    showNotice(text);
    // The sheet catches up underneath, and keeps what was entered.
    if (headers.has("X-Outdated")) refreshSheet();
  } else if (place === "#sheet-body") {
    showSheet(text, request.method === "GET" ? request.action : undefined);
  } else return;
  event.preventDefault();
});

on("htmx:finally:request", ({ detail }) => {
  if (detail.ctx.request.method !== "POST") return;
  clearTimeout(slowTimer);
  page.classList.remove("slow-post");
  page.removeAttribute("data-sending");
});
