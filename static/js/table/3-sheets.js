// Sheets open over the table, and notices over sheets. Each is a step on the trail, so Back closes one at a time.
// A step holds its `depth` above the bare table, its `sheet` (address, markup, fields, scroll) and its `notice`.
const Sheets = (() => {
  const [sheet, notice, body, noticeBody] = ["sheet", "notice", "sheet-body", "notice-body"].map(byId);
  const depth = () => Trail.here().depth || 0;
  const liveAddress = (part) => part?.dataset?.live;
  let returning = null;
  let arrive = null;
  let escaped = false;

  function fill(dialog, part, html) {
    htmx.swap({ text: html, target: part, sourceElement: part, swap: "innerHTML" });
    openDialog(dialog);
    part.scrollTop = 0;
    (part.querySelector("[autofocus]") || part).focus({ preventScroll: true });
  }

  function keep(step) {
    if (!sheet.open || !step.sheet) return;
    const html = body.innerHTML.replace(/ (aria-disabled|data-htmx-powered)="true"/g, "").replaceAll("htmx-request", "");
    Object.assign(step.sheet, { html, fields: Fields.read(body), scroll: body.scrollTop });
  }

  // Shows the step that Back or Forward has arrived at.
  function restore(from) {
    const step = Trail.here();
    if (step.sheet && !(sheet.open && step.sheet === from?.sheet)) {
      notice.close();
      fill(sheet, body, step.sheet.html);
      Fields.write(body, step.sheet.fields);
      body.scrollTop = step.sheet.scroll;
      if (isLive()) refresh();
    }
    if (step.notice) fill(notice, noticeBody, step.notice);
    else notice.close();
    if (!step.sheet) sheet.close();
  }

  async function showSheet(html, address) {
    await returning;
    Taps.change(true, () => {
      const step = Trail.here();
      const before = step.sheet?.address;
      const { scrollTop } = body;
      keep(step);
      notice.close();
      fill(sheet, body, html);
      address = liveAddress(body.firstElementChild) || address || before;
      // The answer to a sheet's own post is no new step, and a notice gives its step to the sheet that it leads to.
      if (address === before) body.scrollTop = scrollTop;
      if (address === before || step.notice) Object.assign(step, { sheet: { address, html }, notice: null });
      else Trail.push({ depth: depth() + 1, sheet: { address, html } });
    });
  }

  async function showNotice(html) {
    await returning;
    Taps.change(true, () => {
      const step = Trail.here();
      if (step.notice) step.notice = html;
      else Trail.push({ depth: depth() + 1, sheet: step.sheet, notice: html });
      fill(notice, noticeBody, html);
    });
  }

  // The browser takes a moment to go back, and nothing may be added to its history until it has.
  function goBack(steps) {
    if (!steps || returning) return;
    document.body.setAttribute("data-returning", "");
    const wait = (returning = new Promise((arrived) => (arrive = arrived)));
    // One that has lost those entries would never say so.
    setTimeout(() => returning === wait && stopWaiting(), 3000);
    history.go(-steps);
  }

  function stopWaiting() {
    returning = null;
    document.body.removeAttribute("data-returning");
    arrive?.();
  }

  async function close(dialog = sheet) {
    if (returning) await returning;
    keep(Trail.here());
    goBack(dialog === sheet ? depth() : Trail.here().notice ? 1 : 0);
    Taps.change(true, () => [notice, dialog].forEach((each) => each.close()));
  }

  on("trail:moved", ({ detail: from }) => {
    stopWaiting();
    keep(from);
    Taps.change(true, () => restore(from));
  });
  on("trail:leaving", () => keep(Trail.here()));
  addEventListener("pageshow", ({ persisted }) => persisted && restore());

  // The browser closes a dialog itself for Escape, and on Android for Back, which should go one step only.
  on("keydown", ({ key }) => (escaped = key === "Escape"), true);
  on("close", ({ target }) => {
    const step = Trail.here();
    if (!target.open && (target === sheet ? step.sheet : target === notice && step.notice)) goBack(escaped && target === sheet ? depth() : 1);
    escaped = false;
    // The control that opened it may be gone by now.
    if (!document.activeElement.closest("#live, dialog[open]")) byId("news")?.focus();
  }, true);

  on("click", (event) => {
    const { target } = event;
    const closer = target.closest("[data-close]");
    const dialog = target.closest("#sheet, #notice");
    const link = target.closest("a[href]:not([download], [target])");
    if (!dialog || event.defaultPrevented) return;
    if (closer) close(closer.dataset.close === "all" ? sheet : dialog);
    else if (target === dialog && !dialog.querySelector("input:not([type=hidden]), select")) close(dialog);
    // The menu is only a way through, so Back from the page that it leads to is the bare table.
    else if (link && depth() === 1 && Trail.here().sheet?.address.endsWith("/menu") && !(event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      Trail.replace(link.href);
    }
  });

  // A sheet whose first element has data-live is fetched again whenever the table changes.
  const isLive = () => liveAddress(body.firstElementChild) !== undefined;
  const refresh = refresher(() => sheet.open && Trail.here().sheet?.address, { "HX-Request": "true" }, (html, answer) => {
    const orders = all("[data-in-order]", body).map((group) => InOrder.ticked(group).map((box) => box.value));
    Taps.change(false, () => {
      // A refusal comes as a notice. It takes the place of what may no longer be seen.
      morph(body, answer.ok ? html : `<i hidden data-live></i>${html.replace("notice-title", "sheet-title")}`);
      all("[data-in-order]", body).forEach((group, n) => InOrder.number(group, orders[n]));
    });
  });
  on("live:after", () => isLive() && refresh());

  // A link from another page may name a sheet to open: #sheet=options, or #sheet=review?game=2.
  on("DOMContentLoaded", () => {
    const [, linked] = location.hash.match(/^#sheet=(\w+(\?\w+=\w+)?)$/) || [];
    if (!linked) return restore();
    history.replaceState(history.state, "", location.pathname);
    htmx.ajax("GET", Live.root.dataset.sheets + linked, "#sheet-body");
  });

  // For a sheet's own back arrow. Without a sheet before it, the arrow's address is fetched instead.
  function stepBack() {
    if (depth() > 1) goBack(1);
    return depth() > 1;
  }

  // A sheet whose post leads to another page is done with.
  async function leaveFor(url) {
    close();
    await returning;
    location.assign(url);
  }

  return { showSheet, showNotice, close, refresh, stepBack, leaveFor };
})();
