// Taps: sending each exactly once, and keeping what is half entered while the table changes.
(() => {
  const DOUBLE_TAP = 350;
  const REACTION = 500;
  const PATIENCE = 2500;
  const { root } = Live;
  const { me, youLabel, token } = document.body.dataset;
  const sheet = document.getElementById("sheet");
  const notice = document.getElementById("notice");
  const hint = document.getElementById("hint");
  const on = (name, handler, options) => document.addEventListener(name, handler, options);
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

  // --- Picks: the boxes ticked on the table, and the version and words on screen when the first was.

  let begun = null;

  function showPicks() {
    const picks = all("input:checked");
    const fixed = all("[data-as-begun]");
    if (!picks.length) begun = null;
    else begun ??= { version: Live.version(), words: fixed.map((part) => part.innerHTML) };
    fixed.forEach((part, i) => {
      part.current ??= part.innerHTML;
      part.innerHTML = begun?.words[i] ?? part.current;
    });
    const names = picks.map((box) => box.parentNode.querySelector(".name")?.textContent);
    all("[data-picks]").forEach((part) => (part.textContent = names.join(", ")));
    root.classList.toggle("picked", picks.length > 0);
  }

  function clearPicks() {
    all("input:checked").forEach((box) => (box.checked = false));
    showPicks();
  }

  // After this phone's own entry, such as a Ceremony remembered halfway, the picks are for the table as it now is.
  function renewPicks() {
    const sameWords = all("[data-as-begun]").every((part, i) => part.current === begun?.words[i]);
    if (begun && sameWords) begun.version = Live.version();
  }

  function numberInOrder(group, box) {
    group.order = (group.order || []).filter((other) => other !== box && other.checked);
    if (box.checked) group.order.push(box);
    all("input", group).forEach((each) => (each.nextElementSibling.dataset.place = group.order.indexOf(each) + 1));
  }

  on("change", ({ target }) => {
    if (root.contains(target)) showPicks();
    const group = target.closest("[data-in-order]");
    if (group) numberInOrder(group, target);
  });

  // Enter on a ticked box would otherwise press the form's first button, whatever that is.
  on("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[type=checkbox], [type=radio]")) return;
    event.preventDefault();
    event.target.click();
  });

  // A number that no further digit could follow moves on to the next field.
  on("input", ({ target }) => {
    const group = target.closest("[data-highest]");
    const fields = group && target.value * 10 > group.dataset.highest ? all("input", group) : [];
    fields[fields.indexOf(target) + 1]?.focus();
  });

  // --- A tap is meant for what was there when the finger set off.

  const CONTROLS = "button, a, label";
  const meaning = (control) => ["id", "value", "hx-get", "hx-post", "hx-vals"].map((a) => control.getAttribute(a)).join();
  const place = (control) => {
    const { x, y } = control.getBoundingClientRect();
    return `${meaning(control)}@${Math.round(x / 16)},${Math.round(y / 16)}`;
  };
  let placesBefore = new Set();
  let focusedBefore = null;
  let pressed = null;
  let sending = false;
  let quietUntil = 0;

  function settle(control, ms) {
    control.settlesAt = Math.max(control.settlesAt || 0, performance.now() + ms);
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => performance.now() >= control.settlesAt - 5 && control.removeAttribute("aria-disabled"), ms);
  }

  on("live:before", () => {
    placesBefore = new Set(all(CONTROLS).map(place));
    focusedBefore = root.contains(document.activeElement) ? document.activeElement.id || "news" : null;
  });

  on("live:after", () => {
    all("[data-as-begun]").forEach((part) => (part.current = null));
    showPicks();
    personalise();
    const now = performance.now();
    for (const control of all(CONTROLS)) {
      const moved = !placesBefore.has(place(control));
      const wait = Math.max((control.settlesAt || 0) - now, moved ? (sending ? quietUntil - now : REACTION) : 0);
      if (wait > 0) settle(control, wait);
    }
    if (focusedBefore && !root.contains(document.activeElement)) {
      (document.getElementById(focusedBefore) || document.getElementById("news"))?.focus({ preventScroll: true });
    }
  });

  on("pointerdown", ({ target }) => {
    const control = target.closest(CONTROLS);
    pressed = control && root.contains(control) ? meaning(control) : null;
  });

  function refuseTap(event, quietly) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (quietly) return;
    hint.textContent = hint.dataset.text;
    clearTimeout(hint.timer);
    hint.timer = setTimeout(() => (hint.textContent = ""), 2500);
  }

  on(
    "click",
    (event) => {
      const control = event.target.closest(CONTROLS);
      const wasPressed = event.detail ? pressed : null;
      pressed = null;
      if (!control || !root.contains(control)) return;
      const replaced = control.hasAttribute("aria-disabled") || (wasPressed && wasPressed !== meaning(control));
      if (replaced) refuseTap(event, performance.now() < quietUntil);
    },
    true,
  );

  // --- Posts: one at a time, tried until answered. The id lets the server apply each once.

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
    if (method !== "POST") return;
    if (sending) return event.preventDefault();
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
    ctx.spendsPicks = submitter?.hasAttribute("data-spends-picks");
    body.set("id", id);
    body.set("token", token);
    if (!body.has("version")) body.set("version", (ctx.spendsPicks && begun?.version) || Live.version());
    const group = form?.querySelector("[data-in-order]");
    if (group?.order?.length) {
      body.delete(group.order[0].name);
      group.order.forEach((box) => body.append(box.name, box.value));
    }
    ctx.request.patience = PATIENCE;
    ctx.fetch = fetchUntilAnswered;
    ctx.fromDialog = !root.contains(ctx.sourceElement);
    ctx.isLogged = ctx.request.action.endsWith("/log");
    sending = true;
    quietUntil = performance.now() + DOUBLE_TAP;
    document.body.setAttribute("data-sending", "");
  });

  on("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (!ctx.response.headers.has("X-View")) return;
    event.preventDefault();
    if (ctx.fromDialog) closeDialogs();
    if (ctx.spendsPicks) clearPicks();
    Live.show(ctx.text);
    if (ctx.isLogged) renewPicks();
  });

  on("htmx:finally:request", ({ detail }) => {
    if (detail.ctx.request.method !== "POST") return;
    sending = false;
    document.body.removeAttribute("data-sending");
  });

  // --- Sheets and notices.

  function closeDialogs() {
    // The second half of a double tap would land on whatever the sheet was covering.
    const wait = quietUntil - performance.now();
    if (wait > 0) all(CONTROLS).forEach((control) => settle(control, wait));
    notice.close();
    sheet.close();
  }

  // The control that opened a sheet may be gone by the time that it closes.
  on("close", () => document.activeElement.closest("#live, dialog[open]") || root.querySelector(".news")?.focus(), true);

  on("htmx:after:settle", ({ target }) => {
    const dialog = [sheet, notice].find((each) => target.parentNode === each);
    if (!dialog) return;
    if (dialog === sheet) notice.close();
    if (!dialog.open) dialog.showModal();
    target.scrollTop = 0;
    (target.querySelector("[autofocus]") || target).focus({ preventScroll: true });
    // Likewise, on whatever has just slid under the finger.
    all("button[name], button[hx-post]", target).forEach((button) => settle(button, DOUBLE_TAP - 100));
  });

  on("click", (event) => {
    const { target } = event;
    const button = target.closest("button");
    if (button?.hasAttribute("aria-disabled")) return refuseTap(event, true);
    if (button?.matches("[data-spends-picks]:not([name])")) clearPicks();
    if (button?.dataset.close === "all") closeDialogs();
    else if (button?.hasAttribute("data-close")) button.closest("dialog").close();
    else if (target.matches("dialog") && !target.querySelector("input:not([type=hidden]), select")) target.close();
  }, true);

  function personalise() {
    // When the news is too long to fit, what to do matters more than what led to it.
    const todo = root.querySelector(".news .todo");
    if (todo) todo.parentNode.scrollTop = Math.min(todo.offsetTop, todo.offsetTop + todo.offsetHeight - todo.parentNode.clientHeight);
    if (me) all(`[data-person="${me}"] .name`).forEach((name) => (name.dataset.you = youLabel));
    if (me) all(`[data-people~="${me}"]`).forEach((part) => part.classList.add("me"));
  }

  personalise();
  showPicks();

  // A link from another page may name a sheet to open: #sheet=options.
  const [, linked] = location.hash.match(/^#sheet=(\w+)$/) || [];
  if (linked) {
    history.replaceState(null, "", location.pathname);
    htmx.ajax("GET", root.dataset.sheets + linked, "#sheet-body");
  }
})();
