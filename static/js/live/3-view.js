// Keeps #live showing the table as it is now.
const Live = (() => {
  const root = byId("live");
  if (!root) return;
  const view = () => byId("view");
  const tell = (name) => root.dispatchEvent(new CustomEvent(name, { bubbles: true }));

  function show(html, evenIfOlder) {
    const stamp = Number(/data-stamp="(\d+)"/.exec(html)[1]);
    const shown = Number(view().dataset.stamp);
    if (stamp === shown || (stamp < shown && !evenIfOlder)) return;
    // The stream may bring the result of this phone's tap sooner than its answer does.
    Taps.change(document.body.hasAttribute("data-sending"), () => {
      tell("live:before");
      patch(root, html);
      document.body.dataset.game = view().dataset.game;
      tell("live:after");
    });
    setTimeout(announce, 100);
  }

  // What a screen reader should hear: each move once, and nothing for a mere reconnection.
  function spoken() {
    const lines = all("#news > *, #dispute-title", root).map((line) => {
      const copy = line.cloneNode(true);
      all("rt", copy).forEach((reading) => reading.remove());
      return copy.textContent;
    });
    return { version: view().dataset.version, lines };
  }

  let heard = spoken();
  function announce() {
    const [before, now] = [heard, (heard = spoken())];
    const lines = now.lines.filter((line) => now.version !== before.version || !before.lines.includes(line));
    if (lines.length) speak(lines.join(" "));
  }

  function speak(words) {
    // A sheet that is posting is about to close, and outside an open dialog everything is silent.
    if (document.body.hasAttribute("data-sending")) return setTimeout(speak, 100, words);
    const top = topDialog() || document;
    const text = document.createElement("span");
    text.textContent = words;
    all(".announcer").forEach((announcer) => announcer.replaceChildren());
    top.querySelector(".announcer").append(text);
  }

  followTable(root.dataset.stream, show);

  return { root, show, version: () => view().dataset.version, seen: () => view().dataset.seen };
})();
