// A live page fetches itself again whenever its table changes. If it is now refused, the refusal takes its place.
(() => {
  const marker = byId("live-page");
  if (!marker) return;
  const page = document.querySelector("main");
  let shown = null;

  const refresh = refresher(() => location.href, {}, (text) => {
    const html = new DOMParser().parseFromString(text, "text/html").querySelector("main").innerHTML;
    if (html === shown) return;
    // The first fetch only makes sure that nothing was missed while the page loaded.
    if (shown === null) morph(page, html);
    else Taps.change(false, () => morph(page, html));
    shown = html;
    page.dispatchEvent(new Event("live:page", { bubbles: true }));
  });

  followTable(marker.dataset.stream, (view) => {
    byId("dispute-call").hidden = !view.includes('id="dispute"');
    refresh();
  });
})();
