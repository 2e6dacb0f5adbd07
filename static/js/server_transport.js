// The server's transport: one event stream, which carries each view, and pings that say when the next is due.

const LEEWAY = 400;
const RETRY = 700;
const MOST_ATTEMPTS = 3;

/** @type {import("./connection.js").Follow} */
export function follow(address, { onView, onConnection }) {
  /** @type {EventSource | null} */
  let stream = null;
  /** Attempts overlap: one lost in a dead network must not delay the next, nor a slow one be cut short.
   * @type {Set<EventSource>} */
  const attempts = new Set();
  let lastHeard = performance.now();
  let betweenPings = 1000;
  let lastTried = -Infinity;

  /** @param {EventSource | null} source */
  function drop(source) {
    if (!source) return;
    source.close();
    attempts.delete(source);
    if (stream === source) stream = null;
  }

  function attempt() {
    lastTried = performance.now();
    if (attempts.size >= MOST_ATTEMPTS) drop([...attempts][0]);
    const source = new EventSource(address);
    attempts.add(source);
    source.addEventListener("ping", ({ data }) => {
      lastHeard = performance.now();
      betweenPings = 1000 * Number(data);
    });
    source.onmessage = ({ data }) => {
      const isFirst = stream !== source;
      if (isFirst) {
        attempts.delete(source);
        [stream, ...attempts].forEach(drop);
        stream = source;
      }
      lastHeard = performance.now();
      onView(data, isFirst);
      onConnection(true);
    };
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) leaveIfUnwelcome();
      drop(source);
      if (!stream) onConnection(false);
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
    // When one ping is late, try a new stream. When two are, say so.
    const missed = (now - lastHeard - LEEWAY) / betweenPings;
    if (missed > 2) {
      drop(stream);
      onConnection(false);
    }
    if ((!stream || missed > 1) && now - lastTried > RETRY) attempt();
  }

  // A browser allows six connections to a host, so a hidden page gives its own up.
  function sleep() {
    [stream, ...attempts].forEach(drop);
    onConnection(false);
  }

  function wake() {
    if (document.hidden) sleep();
    else if (!stream) attempt();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("pagehide", sleep);
  addEventListener("online", wake);
  addEventListener("offline", sleep);
  setInterval(watch, 100);
  wake();
}
