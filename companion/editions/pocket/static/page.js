// What every page needs when its server is a worker in the same browser.
import { root } from "./site.js";

const CALL = 10_000;
const workers = navigator.serviceWorker;
// Read once: a page that is being left may give the browser's default language instead.
const languages = navigator.languages.join();

/** @param {string} id */
const show = (id) => document.getElementById(id)?.removeAttribute("hidden");

// --- The worker. A browser stops one that has had nothing to do for half a minute.

/** @returns {Promise<{ version: string, failure?: string }>} */
function call() {
  const { port1, port2 } = new MessageChannel();
  workers.controller?.postMessage({ languages }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      // The start page will fetch them again.
      if (data.failure === "no_files") location.reload();
      resolve(data);
    };
  });
}

const firstCall = call();
setInterval(() => document.hidden || call(), CALL);
document.addEventListener("visibilitychange", call);
workers.addEventListener("controllerchange", () => location.reload());

// --- The offer of a backup when a game ends.

async function offerBackupIfNeeded() {
  const isSafe =
    (await navigator.storage?.persisted()) || (await (await fetch(`${root}backup/status`)).json()).isBackedUp;
  document.documentElement.classList.toggle("needs-backup", !isSafe);
}

customElements.define(
  "backup-offer",
  class extends HTMLElement {
    connectedCallback() {
      offerBackupIfNeeded().catch(console.warn);
    }
  },
);

// --- Files. A browser may fetch a download from the network, past the worker, so they are handed over from here.

/** @type {Set<string>} */
const downloading = new Set();

/** @param {HTMLAnchorElement} link */
async function handOver(link) {
  const answer = await fetch(link.href);
  // The refusal is a page.
  if (!answer.ok) return location.assign(link.href);
  const download = /filename="(.+?)"/.exec(answer.headers.get("Content-Disposition") ?? "")?.[1] ?? link.download;
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (link.closest("backup-offer")) await offerBackupIfNeeded();
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[download], a[type]");
  if (event.defaultPrevented || !(link instanceof HTMLAnchorElement) || !link.href.startsWith(root)) return;
  event.preventDefault();
  if (downloading.has(link.href)) return;
  downloading.add(link.href);
  // A double tap saves one file.
  handOver(link).finally(() => setTimeout(() => downloading.delete(link.href), 500));
});

const fileField = document.getElementById("restore");
if (fileField instanceof HTMLInputElement) {
  fileField.addEventListener("change", () => fileField.value && fileField.form?.requestSubmit());
  // Or after Back, choosing the same file would be no change.
  fileField.addEventListener("click", () => fileField.form?.reset());
}

// --- The home page's notices.

addEventListener("beforeinstallprompt", (event) => {
  const installing = /** @type {Event & { prompt(): void }} */ (event);
  const button = document.getElementById("install");
  if (button) button.onclick = () => installing.prompt();
  show("install");
});

async function sayWhetherGamesAreSafe() {
  const isNew = location.hash === "#ready";
  if (isNew) history.replaceState(history.state, "", root);
  // No browser owns up to a private tab, but none gives a promise there. Some builds of WebKit cannot be asked.
  const isPromised = await navigator.storage?.persist();
  if (!isPromised) show("may-be-cleared");
  if (!isNew) return;
  show("downloaded");
  show(isPromised ? "ready" : "may-forget");
  // Only iOS has this, and there it is false until the app is on the home screen.
  if ("standalone" in navigator && !navigator.standalone) show("add-to-home");
}

/** Before iOS 18.4, a home-screen app is granted a wake lock that does nothing (WebKit bug 254545). */
function sayWhetherScreenSleeps() {
  const [, major, minor] = /OS (\d+)_(\d+)/.exec(navigator.userAgent) ?? [];
  const isOnHomeScreen = "standalone" in navigator && navigator.standalone;
  if (isOnHomeScreen && Number(major) * 100 + Number(minor) < 1804) show("will-sleep");
}

async function offerUpdate() {
  const latest = await fetch(`${root}version.json`, { cache: "no-store" })
    .then((answer) => answer.json())
    .catch(() => null);
  if (latest?.version && latest.version !== (await firstCall).version) show("update");
}

if (document.getElementById("update")) {
  sayWhetherGamesAreSafe();
  sayWhetherScreenSleeps();
  offerUpdate();
}
