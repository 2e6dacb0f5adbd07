// Every phone is sent the same view. This makes it this phone's own.
(() => {
  const { root } = Live;
  const { me, youLabel } = document.body.dataset;
  let focused = null;
  let putAside = null;

  function personalise() {
    if (me) all(`[data-person="${me}"] .name`, root).forEach((name) => (name.dataset.you = youLabel));
    if (me) all(`[data-people~="${me}"]`, root).forEach((part) => part.classList.add("me"));
    if (document.body.matches(".watcher")) all("button:not(.bar *, [data-close], #dispute-call), input", root).forEach((control) => (control.disabled = true));
    // A dispute opens over everything, sheets too. Whoever puts it aside to see the table can call it up again.
    const dispute = byId("dispute");
    if (!dispute) putAside = null;
    else if (putAside !== dispute.textContent) openDialog(dispute);
    if (dispute) byId("dispute-call").hidden = dispute.open;
  }

  on("live:before", () => (focused = root.contains(document.activeElement) ? document.activeElement.id || "news" : null));
  on("live:after", () => {
    personalise();
    if (focused && !root.contains(document.activeElement)) (byId(focused) || byId("news"))?.focus({ preventScroll: true });
  });

  function setAside(isAside) {
    const dispute = byId("dispute");
    putAside = isAside ? dispute.textContent : null;
    if (isAside) dispute.close();
    personalise();
  }

  on("close", ({ target }) => target === byId("dispute") && !target.open && setAside(true), true);
  on("click", ({ target }) => {
    const button = target.closest("#dispute-call, #dispute [data-close]");
    if (button) Taps.change(true, () => setAside(button.id !== "dispute-call"));
  });

  // After any sheet that the reader is returning to.
  on("DOMContentLoaded", personalise);
})();
