// Posts go one at a time, and are tried until answered. The id lets the server apply each once.
(() => {
  const PATIENCE = 2500;
  const SLOW = 400;
  const { body: page } = document;
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  let slowTimer;

  async function fetchUntilAnswered(url, request) {
    for (let patience = PATIENCE; ; ) {
      const attempt = new AbortController();
      const timer = setTimeout(() => attempt.abort(), patience);
      try {
        const answer = await fetch(url, { ...request, signal: attempt.signal });
        const text = await answer.text();
        const fromProxy = answer.status >= 502 && answer.status <= 504;
        if (!fromProxy) return [text, answer];
      } catch {
        // The answer was lost, or the post was. Either way, send the same again.
        if (attempt.signal.aborted) patience *= 1.5;
      } finally {
        clearTimeout(timer);
      }
      await pause(500);
    }
  }

  function begin(body, spendsPicks) {
    body.set("id", [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join(""));
    body.set("token", page.dataset.token);
    // A form in a sheet carries what it was opened on. Anything else goes by what is on the screen.
    if (!body.has("version")) body.set("version", (spendsPicks && Picks.version()) || Live.version());
    if (!body.has("seen")) body.set("seen", Live.seen());
    page.setAttribute("data-sending", "");
    // Until then no style changes, so no frame is drawn ahead of the result's.
    slowTimer = setTimeout(() => page.classList.add("slow-post"), SLOW);
  }

  function end() {
    clearTimeout(slowTimer);
    page.classList.remove("slow-post");
    page.removeAttribute("data-sending");
  }

  // An answer is the table's view, a notice or a sheet. False for anything else.
  function receive(text, headers, { action, method, target, fromDialog, spendsPicks }) {
    target = headers.get("HX-Retarget") || target;
    if (headers.has("X-View")) {
      if (fromDialog) Sheets.close();
      if (spendsPicks) Taps.change(true, Picks.clear);
      Live.show(text);
      if (action.endsWith("/log")) Picks.renew();
    } else if (headers.has("HX-Redirect")) {
      Sheets.leaveFor(headers.get("HX-Redirect"));
    } else if (target === "#notice-body") {
      Sheets.showNotice(text);
      // The sheet catches up underneath, and keeps what was entered.
      if (headers.has("X-Outdated")) Sheets.refresh();
    } else if (target === "#sheet-body") {
      Sheets.showSheet(text, method === "GET" && action);
    } else return false;
    return true;
  }

  // The table's own buttons go without htmx, whose work on each move a slow phone would feel.
  Live.root.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (page.hasAttribute("data-sending")) return;
    const { submitter } = event, action = Live.root.dataset.log;
    const body = new URLSearchParams(new FormData(Live.root));
    if (submitter?.name) body.append(submitter.name, submitter.value);
    const spendsPicks = submitter?.hasAttribute("data-spends-picks");
    begin(body, spendsPicks);
    try {
      const [text, { headers }] = await fetchUntilAnswered(action, { method: "POST", body, headers: { "HX-Request": "true" } });
      receive(text, headers, { action, target: "#sheet-body", spendsPicks });
    } finally {
      end();
    }
  });

  on("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const { body, method, form, submitter } = ctx.request;
    if (ctx.sourceElement.matches("[data-back]") && Sheets.stepBack()) return event.preventDefault();
    // A sheet that is on its way is not asked for twice, or the second copy would wipe the first.
    if (method !== "POST") return ctx.sourceElement.matches(".htmx-request") && event.preventDefault();
    if (page.hasAttribute("data-sending")) return event.preventDefault();
    ctx.spendsPicks = submitter?.hasAttribute("data-spends-picks");
    begin(body, ctx.spendsPicks);
    const boxes = form?.querySelector("[data-in-order]") ? InOrder.ticked(form.querySelector("[data-in-order]")) : [];
    if (boxes.length) body.delete(boxes[0].name);
    boxes.forEach((box) => body.append(box.name, box.value));
    ctx.fetch = async (...request) => new Response(...(await fetchUntilAnswered(...request)));
    ctx.fromDialog = !Live.root.contains(ctx.sourceElement);
  });

  on("htmx:after:request", (event) => {
    const { text, response, request, target, fromDialog, spendsPicks } = event.detail.ctx;
    if (receive(text, response.headers, { ...request, target: `#${target?.id}`, fromDialog, spendsPicks })) event.preventDefault();
  });

  on("htmx:finally:request", ({ detail }) => detail.ctx.request.method === "POST" && end());
})();
