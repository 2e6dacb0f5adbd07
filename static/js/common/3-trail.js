// The way that this tab has come: one step for each entry in the browser's history, with what the reader left there.
const Trail = (() => {
  const LONGEST = 50;
  const path = location.pathname;
  let steps, at, leavesBy;

  function load() {
    const saved = remembered("trail") || { steps: {}, at: -1 };
    ({ steps, at } = saved);
    leavesBy = null;
    if (history.state?.step >= 0) return void (at = history.state.step);
    if (!document.referrer.startsWith(location.origin)) steps = {};
    if (saved.leavesBy === "replacing") at -= 1;
    add("replaceState", {});
  }

  function add(how, step) {
    at += 1;
    for (const n in steps) if (n >= at || n < at - LONGEST) delete steps[n];
    steps[at] = { path, ...step };
    history[how]({ step: at }, "");
  }

  const here = () => (steps[at] ||= { path });

  // Leave for a page that takes this step's place.
  function replace(url) {
    leavesBy = "replacing";
    location.replace(url);
  }

  addEventListener("popstate", ({ state }) => {
    const from = here();
    // A link within the page makes an entry too.
    if (state?.step >= 0) at = state.step;
    else add("replaceState", {});
    document.dispatchEvent(new CustomEvent("trail:moved", { detail: from }));
  });

  // An arrow marked data-back returns to the last other page that the reader was on, and its address is the fallback.
  // It passes over a page that was left by sending its form, and other views of this page unless it names one.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.href === location.href) leavesBy = "replacing";
    if (!link.hasAttribute("data-back")) return;
    let to = at - 1;
    while (steps[to] && (steps[to].sent || (steps[to].path === path && steps[to].address !== link.href))) to -= 1;
    event.preventDefault();
    if (steps[to] && at - to < history.length) history.go(to - at);
    // Or the arrow on that page would lead back to this one.
    else replace(link.href);
  });

  on("submit", (event) => event.target.getAttribute("method") === "post" && (here().sent = true));

  const page = () => document.querySelector("main.page");
  addEventListener("pagehide", () => {
    document.dispatchEvent(new Event("trail:leaving"));
    here().address = location.href;
    if (page()) Object.assign(here(), { fields: Fields.read(page()), scroll: scrollY });
    remembered("trail", { steps, at, leavesBy });
  });

  function putBack() {
    delete here().sent;
    if (!page() || !here().fields) return;
    Fields.write(page(), here().fields);
    scrollTo(0, here().scroll);
  }

  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    load();
    // WebKit keeps the whole page, but then empties whatever has autocomplete off.
    setTimeout(() => {
      putBack();
      document.dispatchEvent(new Event("trail:returned"));
    });
  });
  load();
  putBack();

  return { here, replace, push: (step) => add("pushState", step) };
})();
