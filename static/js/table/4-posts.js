// Posts go one at a time, and are tried until answered. The id lets the server apply each once.
(() => {
  const PATIENCE = 2500;
  const SLOW = 400;
  const { body: page } = document;
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  let slowTimer;

  async function fetchUntilAnswered(url, request) {
    for (;;) {
      const attempt = new AbortController();
      const timer = setTimeout(() => attempt.abort(), request.patience);
      try {
        const answer = await fetch(url, { ...request, signal: attempt.signal });
        const text = await answer.text();
        const fromProxy = answer.status >= 502 && answer.status <= 504;
        if (!fromProxy) return new Response(text, answer);
      } catch {
        // The answer was lost, or the post was. Either way, send the same again.
        if (attempt.signal.aborted) request.patience *= 1.5;
      } finally {
        clearTimeout(timer);
      }
      await pause(500);
    }
  }

  on("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const { body, method, form, submitter } = ctx.request;
    if (ctx.sourceElement.matches("[data-back]") && Sheets.stepBack()) return event.preventDefault();
    // A sheet that is on its way is not asked for twice, or the second copy would wipe the first.
    if (method !== "POST") return ctx.sourceElement.matches(".htmx-request") && event.preventDefault();
    if (page.hasAttribute("data-sending")) return event.preventDefault();
    ctx.spendsPicks = submitter?.hasAttribute("data-spends-picks");
    body.set("id", [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join(""));
    body.set("token", page.dataset.token);
    // A form in a sheet carries what it was opened on. Anything else goes by what is on the screen.
    if (!body.has("version")) body.set("version", (ctx.spendsPicks && Picks.version()) || Live.version());
    if (!body.has("seen")) body.set("seen", Live.seen());
    const boxes = form?.querySelector("[data-in-order]") ? InOrder.ticked(form.querySelector("[data-in-order]")) : [];
    if (boxes.length) body.delete(boxes[0].name);
    boxes.forEach((box) => body.append(box.name, box.value));
    ctx.request.patience = PATIENCE;
    ctx.fetch = fetchUntilAnswered;
    ctx.fromDialog = !Live.root.contains(ctx.sourceElement);
    page.setAttribute("data-sending", "");
    // Until then no style changes, so no frame is drawn ahead of the result's.
    slowTimer = setTimeout(() => page.classList.add("slow-post"), SLOW);
  });

  // An answer is the table's view, a notice or a sheet.
  on("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    const { headers } = ctx.response;
    const target = ctx.hx.retarget || `#${ctx.target?.id}`;
    if (headers.has("X-View")) {
      if (ctx.fromDialog) Sheets.close();
      if (ctx.spendsPicks) Taps.change(true, Picks.clear);
      Live.show(ctx.text);
      if (ctx.request.action.endsWith("/log")) Picks.renew();
    } else if (ctx.hx.redirect) {
      Sheets.leaveFor(ctx.hx.redirect);
    } else if (target === "#notice-body") {
      Sheets.showNotice(ctx.text);
      // The sheet catches up underneath, and keeps what was entered.
      if (headers.has("X-Outdated")) Sheets.refresh();
    } else if (target === "#sheet-body") {
      Sheets.showSheet(ctx.text, ctx.request.method === "GET" && ctx.request.action);
    } else return;
    event.preventDefault();
  });

  on("htmx:finally:request", ({ detail }) => {
    if (detail.ctx.request.method !== "POST") return;
    clearTimeout(slowTimer);
    page.classList.remove("slow-post");
    page.removeAttribute("data-sending");
  });
})();
