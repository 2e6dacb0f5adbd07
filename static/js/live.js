// Keeps #live showing the table as it is now, and says so whenever it might not be.
const Live = (() => {
  // The server pings every second. When one is late, try a new stream; when two are, say so.
  const LATE = 1400;
  const SILENCE = 2400;
  const RETRY = 700;
  const MOST_ATTEMPTS = 3;
  const root = document.getElementById("live");
  const offline = document.getElementById("offline");
  const view = () => document.getElementById("view");
  const tell = (name) => root.dispatchEvent(new CustomEvent(name, { bubbles: true }));

  let stream = null;
  let attempts = [];
  let lastHeard = performance.now();
  let lastTried = -Infinity;
  let wakeLock = null;

  function show(html, evenIfOlder) {
    const stamp = Number(/data-stamp="(\d+)"/.exec(html)[1]);
    const shown = Number(view().dataset.stamp);
    if (stamp === shown || (stamp < shown && !evenIfOlder)) return;
    const before = spoken();
    tell("live:before");
    htmx.swap({ text: html, target: root, sourceElement: root, swap: "innerMorph" });
    document.body.dataset.game = view().dataset.game;
    tell("live:after");
    announce(before, spoken());
  }

  // What a screen reader should hear: each move once, and nothing for a mere reconnection.
  function spoken() {
    const lines = [...root.querySelectorAll("#news > *, #dispute-title")].map((line) => {
      const copy = line.cloneNode(true);
      copy.querySelectorAll("rt").forEach((reading) => reading.remove());
      return copy.textContent;
    });
    return { version: view().dataset.version, lines };
  }

  function announce(before, now) {
    const lines = now.lines.filter((line) => now.version !== before.version || !before.lines.includes(line));
    if (lines.length) setTimeout(speak, 100, lines.join(" "));
  }

  function speak(words) {
    // A sheet that is posting is about to close, and outside an open dialog everything is silent.
    if (document.body.hasAttribute("data-sending")) return setTimeout(speak, 100, words);
    const top = [...document.querySelectorAll("dialog[open]")].pop() || document;
    const text = document.createElement("span");
    text.textContent = words;
    document.querySelectorAll(".announcer").forEach((announcer) => announcer.replaceChildren());
    top.querySelector(".announcer").append(text);
  }

  function setOffline(isOffline) {
    if (document.body.classList.contains("offline") === isOffline) return;
    document.body.classList.toggle("offline", isOffline);
    offline.textContent = isOffline ? offline.dataset.text : "";
  }

  function hangUp() {
    [stream, ...attempts].forEach((source) => source?.close());
    stream = null;
    attempts = [];
  }

  // Attempts overlap: one lost in a dead network must not delay the next, nor a slow one be cut short.
  function attempt() {
    lastTried = performance.now();
    if (attempts.length >= MOST_ATTEMPTS) attempts.shift().close();
    const source = new EventSource(root.dataset.stream);
    attempts.push(source);
    source.addEventListener("ping", () => (lastHeard = performance.now()));
    source.onmessage = (event) => {
      const isFirst = stream !== source;
      if (isFirst) {
        attempts = attempts.filter((other) => other !== source);
        hangUp();
        stream = source;
      }
      lastHeard = performance.now();
      show(event.data, isFirst);
      setOffline(false);
    };
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) leaveIfUnwelcome();
      source.close();
      attempts = attempts.filter((other) => other !== source);
      if (stream === source) stream = null;
      if (!stream) setOffline(true);
    };
  }

  // A stream does not say why it was refused. The page will.
  async function leaveIfUnwelcome() {
    const answer = await fetch(root.dataset.stream, { method: "HEAD" }).catch(() => null);
    if (answer?.status === 404) location.reload();
  }

  function watch() {
    if (document.hidden) return;
    const now = performance.now();
    if (now - lastHeard > SILENCE) {
      stream?.close();
      stream = null;
      setOffline(true);
    }
    if ((!stream || now - lastHeard > LATE) && now - lastTried > RETRY) attempt();
  }

  // A browser allows six connections to a host, so a hidden page gives its own up.
  function sleep() {
    hangUp();
    setOffline(true);
  }

  function wake() {
    if (document.hidden) return sleep();
    if (!stream) attempt();
    // Browsers offer this on https only.
    if (!wakeLock || wakeLock.released) navigator.wakeLock?.request("screen").then((lock) => (wakeLock = lock), () => {});
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", sleep);
  addEventListener("online", wake);
  addEventListener("offline", sleep);
  setInterval(watch, 100);
  wake();

  return { root, show, version: () => view().dataset.version };
})();
