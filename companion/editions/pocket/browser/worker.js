// The service worker, which stands where a server would.
//
// Its address holds its version, so the browser never finds a newer one by itself: the start page installs one when asked.

import { App } from "./app.js";
import { Files } from "./files.js";
import { Storage } from "./storage.js";

// Chromium ends a worker whose event lasts five minutes.
const LINGER = 270_000;

export function serve(version, list) {
  const root = registration.scope;
  const files = new Files(root, version, list);
  const storage = new Storage(root);
  const app = new App(files, storage);
  const channel = new BroadcastChannel(`kumakuku ${root}`);
  const assets = `kumakuku assets ${root}`;
  let stopLingering = () => {};

  // --- Installing, and taking over from an older version.

  async function install() {
    await files.getAll((done, total) => channel.postMessage({ done, total }));
    if (!WebAssembly.validate(await (await files.get("pyodide.asm.wasm")).arrayBuffer())) throw "too_old";
    if (registration.active) {
      // A worker left waiting would take over when the browser next closed, perhaps in mid-game. So it is now or not at all.
      const pages = (await clients.matchAll({ includeUncontrolled: true })).map(({ url }) => url);
      if (pages.some((url) => url.startsWith(`${root}t/`))) throw "table_open";
      if (!pages.includes(`${root}update`)) throw "no_download";
    }
    channel.postMessage({ takingOver: true });
    skipWaiting();
  }

  addEventListener("install", (event) =>
    event.waitUntil(
      install().catch((error) => {
        const known = typeof error === "string" ? error : error.name === "QuotaExceededError" ? "no_room" : null;
        channel.postMessage({ failure: known ?? "no_download", detail: known ? "" : String(error) });
        throw error;
      }),
    ),
  );

  addEventListener("activate", (event) => event.waitUntil(Promise.all([files.dropOthers(), caches.delete(assets)])));

  // --- Staying awake. Pages call every few seconds, and the last call covers a spell in another app.

  function linger() {
    stopLingering();
    if (registration.installing || registration.waiting) return;
    return new Promise((resolve) => setTimeout((stopLingering = resolve), LINGER));
  }

  channel.onmessage = ({ data }) => data.takingOver && stopLingering();

  addEventListener("message", (event) => {
    const reply = (message) => event.ports[0]?.postMessage(message);
    const started = app.start(event.data.languages).then(
      () => reply({ version }),
      (error) => reply({ failure: "no_start", detail: String(error).trim().split("\n").pop() }),
    );
    event.waitUntil(Promise.all([started, linger()]));
  });

  // --- Answering.

  async function startPage(job) {
    const page = await (await files.get("index.html")).text();
    const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
    return new Response(page.replace('data-root="./" data-job="install"', `data-root="${root}" data-job="${job}"`), { headers });
  }

  // Without Python, for when it will not start.
  async function rescue() {
    const headers = { "Content-Disposition": 'attachment; filename="kumakuku-rescued.db"', "Content-Type": "application/octet-stream" };
    return new Response((await storage.load()).files.get("database"), { headers });
  }

  async function asset(request) {
    const cache = await caches.open(assets);
    const kept = await cache.match(request.url, { ignoreVary: true });
    if (kept) return kept;
    const answer = await app.answer(request);
    if (answer.ok) cache.put(request.url, answer.clone()).catch(console.warn);
    return answer;
  }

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

  addEventListener("fetch", (event) => {
    const { origin, pathname } = new URL(event.request.url);
    const path = (origin + pathname).slice(root.length);
    if ((origin + pathname).startsWith(root) && path !== "version.json") event.respondWith(answer(event.request, path));
  });
}
