// The service worker, which stands where a server would.
//
// Its address holds its version, so the browser never finds a newer one by itself. The start page installs one.

import { App } from "./app.js";
import { Files } from "./files.js";
import { Storage } from "./storage.js";

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { clients, registration } = scope;

// Chromium ends a worker whose event lasts five minutes.
const LINGER = 270_000;

/** @param {unknown} error @param {string} otherwise */
function failureOf(error, otherwise) {
  if (typeof error === "string") return { failure: error };
  if (error instanceof DOMException && error.name === "QuotaExceededError") return { failure: "no_room" };
  return { failure: otherwise, detail: String(error) };
}

/** @param {string} version @param {import("./files.js").FileList} list @param {string} startHtml */
export function serve(version, list, startHtml) {
  const root = registration.scope;
  const files = new Files(root, version, list);
  const storage = new Storage(root);
  const app = new App(files, storage);
  const channel = new BroadcastChannel(`kumakuku ${root}`);
  const assets = `kumakuku assets ${root}`;
  /** @type {(value?: unknown) => void} */
  let stopLingering = () => {};
  /** @type {Promise<void> | null} */
  let downloading = null;

  function downloadMissing() {
    downloading ??= files
      .downloadMissing((done, total) => channel.postMessage({ done, total }))
      .finally(() => {
        downloading = null;
      });
    return downloading;
  }

  // --- Installing, and taking over from an older version.

  async function install() {
    await downloadMissing();
    if (!WebAssembly.validate(await (await files.get("pyodide.asm.wasm")).arrayBuffer())) throw "too_old";
    if (registration.active) {
      // A worker left waiting would take over when the browser next closed, perhaps in mid-game. So it is now or not at all.
      const pages = (await clients.matchAll({ includeUncontrolled: true })).map(({ url }) => url);
      if (pages.some((url) => url.startsWith(`${root}t/`))) throw "table_open";
      if (!pages.includes(`${root}update`)) throw "no_download";
    }
    channel.postMessage({ takingOver: true });
    scope.skipWaiting();
  }

  scope.addEventListener("install", (event) =>
    event.waitUntil(
      install().catch((error) => {
        channel.postMessage(failureOf(error, "no_download"));
        throw error;
      }),
    ),
  );

  scope.addEventListener("activate", (event) =>
    event.waitUntil(Promise.all([files.dropOthers(), caches.delete(assets)])),
  );

  // --- Staying awake. Pages call every few seconds, and the last call covers a spell in another app.

  function linger() {
    stopLingering();
    if (registration.installing || registration.waiting) return;
    return new Promise((resolve) => {
      stopLingering = resolve;
      setTimeout(resolve, LINGER);
    });
  }

  channel.onmessage = ({ data }) => data.takingOver && stopLingering();

  /** @param {string} languages */
  async function start(languages) {
    try {
      // A browser that is short of room may clear the cache, and leave the worker and the games.
      if (!app.isRunning) await downloadMissing();
    } catch (error) {
      return failureOf(error, "no_files");
    }
    return app.start(languages).then(
      () => ({}),
      (error) => ({ failure: "no_start", detail: String(error).trim().split("\n").pop() }),
    );
  }

  scope.addEventListener("message", (event) => {
    const started = start(event.data.languages).then((outcome) => event.ports[0]?.postMessage({ version, ...outcome }));
    event.waitUntil(Promise.all([started, linger()]));
  });

  // --- Answering.

  /** @param {"start" | "update" | "fail"} job */
  function startPage(job) {
    const page = startHtml.replace('data-root="./" data-job="install"', `data-root="${root}" data-job="${job}"`);
    const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
    return new Response(page, { headers });
  }

  // Without Python, for when it will not start.
  async function rescue() {
    const headers = {
      "Content-Disposition": 'attachment; filename="kumakuku-rescued.db"',
      "Content-Type": "application/octet-stream",
    };
    return new Response((await storage.load()).files.get("database"), { headers });
  }

  /** @param {Request} request */
  async function asset(request) {
    const cache = await caches.open(assets);
    // A version that is being replaced may still be writing here.
    const key = request.url.replace(root, `${root}${version}/`);
    const cached = await cache.match(key, { ignoreVary: true });
    if (cached) return cached;
    const answer = await app.answer(request);
    if (answer.ok) cache.put(key, answer.clone()).catch(console.warn);
    return answer;
  }

  /** @param {Request} request @param {string} path */
  async function answer(request, path) {
    const isPage = request.mode === "navigate";
    if (path === "index.html") return Response.redirect(root);
    if (path === "update") return startPage("update");
    if (path === "rescued.db") return rescue();
    if (Object.hasOwn(list, path)) return files.get(path);
    // Our own picture at once. That page has Python started, and then asks again.
    if (isPage && request.method === "GET" && !app.isRunning) return startPage("start");
    try {
      return await (path.startsWith("static/") ? asset(request) : app.answer(request));
    } catch (error) {
      console.error(error);
      // A table sends its post again after a 503.
      return isPage ? startPage("fail") : new Response(null, { status: 503 });
    } finally {
      if (request.method === "POST") channel.postMessage({ changed: true });
    }
  }

  scope.addEventListener("fetch", (event) => {
    const { origin, pathname } = new URL(event.request.url);
    const path = (origin + pathname).slice(root.length);
    if ((origin + pathname).startsWith(root) && path !== "version.json") event.respondWith(answer(event.request, path));
  });
}
