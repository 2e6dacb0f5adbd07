// Served at the address of version 1.0.0's worker, which a browser looks at after each visit.
//
// That worker can show no page once its files have been cleared, not even the one that updates it. So if they have gone,
// this takes its place and steps down, and the next visit installs the site afresh. The games are not touched.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function takeOverIfStranded() {
  const files = await (await caches.open(`kumakuku files ${scope.registration.scope}`)).matchAll();
  if (files.some((file) => file.headers.get("Content-Type") === "application/wasm")) {
    throw new Error("The installed version still works, and is updated only when someone asks.");
  }
  await scope.skipWaiting();
}

scope.addEventListener("install", (event) => event.waitUntil(takeOverIfStranded()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.registration.unregister()));
