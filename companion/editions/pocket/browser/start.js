// The start page: install or update the worker, have it start Python, and go on to the app.
// It is inlined, and so imports nothing.

const page = document.documentElement;
const job = page.dataset.job;
const workers = navigator.serviceWorker;
let hasFailed = false;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} state */
function say(state) {
  if (!hasFailed) page.className = state;
}

/** @param {string} why @param {unknown} [detail] */
function fail(why, detail) {
  if (!hasFailed) byId("detail").textContent = String(detail ?? "");
  say(`failed ${why}`);
  hasFailed = true;
}

/** @param {MessageEvent<{ failure?: string, detail?: string, done: number, total: number }>} event */
function showProgress({ data }) {
  if (data.failure) fail(data.failure, data.detail);
  if (!data.total) return;
  say("installing");
  byId("progress").setAttribute("value", String(data.done / data.total));
  byId("size").textContent = `${(data.done / 1e6).toFixed(1)} / ${(data.total / 1e6).toFixed(1)} MB`;
}

/** @param {string} root @returns {Promise<string | undefined>} */
function latestVersion(root) {
  return fetch(`${root}version.json`, { cache: "no-store" })
    .then(async (answer) => (await answer.json()).version)
    .catch(() => undefined);
}

/** As 404.html, this page may be anywhere below it. */
async function findRoot() {
  if (page.dataset.root) return new URL(page.dataset.root, location.href).href;
  for (let folder = new URL(".", location.href); ; folder = new URL("..", folder)) {
    if (await latestVersion(folder.href)) return folder.href;
    if (folder.pathname === "/") throw new Error("version.json");
  }
}

/** @param {string} root @returns {Promise<ServiceWorker>} The worker, once it is in charge. */
async function install(root) {
  const version = await latestVersion(root);
  if (!version) throw new Error("version.json");
  let knowsModules = false;
  /** @type {RegistrationOptions} */
  const options = {
    scope: root,
    get type() {
      knowsModules = true;
      return /** @type {const} */ ("module");
    },
  };
  const registration = await workers.register(`${root}worker-${version}.js`, options).catch((error) => {
    if (!knowsModules || /evaluation failed|SyntaxError/.test(error)) fail("too_old", error);
    if (/^(Security|NotSupported)Error$/.test(error.name)) fail("not_allowed", error);
    throw error;
  });
  const worker = /** @type {ServiceWorker} */ (registration.installing ?? registration.waiting ?? registration.active);
  return new Promise((resolve, reject) => {
    const settle = () => {
      if (worker.state === "activated") resolve(worker);
      // Its own account of why may be on the way.
      if (worker.state === "redundant") setTimeout(reject, 500, "");
    };
    worker.onstatechange = settle;
    settle();
  });
}

/** @param {ServiceWorker} worker @returns {Promise<{ version: string, failure?: string, detail?: string }>} */
function startPython(worker) {
  return new Promise((resolve) => {
    const ask = () => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        clearInterval(asking);
        resolve(data);
      };
      worker.postMessage({ languages: navigator.languages.join() }, [port2]);
    };
    // A worker that is stopped while it starts never answers.
    const asking = setInterval(ask, 15_000);
    ask();
  });
}

/** @param {string} root */
function wireButtons(root) {
  byId("home").setAttribute("href", root);
  byId("newer").setAttribute("href", `${root}update`);
  byId("rescue").onclick = async (event) => {
    event.preventDefault();
    const href = URL.createObjectURL(await (await fetch(`${root}rescued.db`)).blob());
    Object.assign(document.createElement("a"), { href, download: "kumakuku-rescued.db" }).click();
  };
}

async function openApp() {
  say(job === "start" ? "opening" : "installing");
  const root = await findRoot();
  wireButtons(root);
  if (job === "fail") return fail("no_start");
  new BroadcastChannel(`kumakuku ${root}`).onmessage = showProgress;
  const found = await workers.getRegistration(root);
  // A forced reload comes here past the worker, and is no request for an update.
  const worker = (job !== "update" && found?.scope === root && found.active) || (await install(root));
  if (job !== "start") say("starting");
  const { version, failure, detail } = await startPython(worker);
  // The browser has cleared this version's files, and the site no longer has them. The games open in the new one.
  if (failure === "no_files" && job !== "update" && ((await latestVersion(root)) ?? version) !== version) {
    return location.replace(`${root}update`);
  }
  if (failure) return fail(failure, detail);
  if (job === "update") history.replaceState(null, "", root);
  // A deep link goes on to its own page.
  if (job === "install" && page.dataset.root) history.replaceState(null, "", `${root}${location.search}#ready`);
  location.reload();
}

const FEATURES = ["WebAssembly", "DecompressionStream", "BroadcastChannel", "indexedDB"];

byId("again").onclick = () => location.reload();
if (!isSecureContext) fail("no_https");
else if (!(workers && FEATURES.every((name) => name in window) && "Tag" in WebAssembly)) fail("too_old");
else openApp().catch((error) => fail("no_download", error));
