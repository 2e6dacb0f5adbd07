// Follows the table's event stream, and says so whenever the screen might be out of date.
// `receive` is given the whole view on each change, and on each new connection.
function followTable(address, receive) {
  // The server pings every second. When one is late, try a new stream; when two are, say so.
  const LATE = 1400;
  const SILENCE = 2400;
  const RETRY = 700;
  const MOST_ATTEMPTS = 3;
  const offline = byId("offline");

  let stream = null;
  let attempts = [];
  let lastHeard = performance.now();
  let lastTried = -Infinity;
  let wakeLock = null;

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
    const source = new EventSource(address);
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
      receive(event.data, isFirst);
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
    const answer = await fetch(address, { method: "HEAD" }).catch(() => null);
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
    keepAwake();
  }

  // Browsers offer this on https only, and WebKit only during a tap.
  function keepAwake() {
    if (!wakeLock || wakeLock.released) navigator.wakeLock?.request("screen").then((lock) => (wakeLock = lock), () => {});
  }

  on("click", keepAwake, true);
  on("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", sleep);
  addEventListener("online", wake);
  addEventListener("offline", sleep);
  setInterval(watch, 100);
  wake();
}
