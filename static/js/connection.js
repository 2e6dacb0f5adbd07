// Follows a table through the edition's transport, says when the screen may be out of date, and keeps it lit.
import { on, one } from "./dom.js";

/**
 * What a transport exports as `follow`. An edition names its module in `<link id="transport">`.
 * @callback Follow
 * @param {string} address The table's stream.
 * @param {object} listener
 * @param {(html: string, isFirst: boolean) => void} listener.onView Given the whole view on connecting, and after
 *   each change. A connection's first view is shown even if its stamp is older, as it may be after a restart.
 * @param {(isConnected: boolean) => void} listener.onConnection
 * @returns {void}
 */

/** @type {WakeLockSentinel | undefined} */
let wakeLock;

/** Browsers offer this on https only, and WebKit only during a tap.
 * Before iOS 18.4 a home-screen app is granted a lock that does nothing, and catches up when it is woken. */
async function keepAwake() {
  if (document.hidden) return;
  if (wakeLock?.released !== false) wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

/** @param {boolean} isConnected */
function onConnection(isConnected) {
  if (document.body.classList.contains("offline") !== isConnected) return;
  document.body.classList.toggle("offline", !isConnected);
  const toast = one("#offline");
  toast.textContent = isConnected ? "" : (toast.dataset.text ?? "");
}

/** @param {(html: string, isFirst: boolean) => void} onView */
export function followTable(onView) {
  on("DOMContentLoaded", async () => {
    /** @type {{ follow: Follow }} */
    const { follow } = await import(/** @type {HTMLLinkElement} */ (one("#transport")).href);
    follow(one("[data-stream]").dataset.stream ?? "", { onView, onConnection });
  });
  on("click", keepAwake, true);
  on("visibilitychange", keepAwake);
  keepAwake();
}
