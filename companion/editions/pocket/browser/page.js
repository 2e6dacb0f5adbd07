// What every page needs when its server is a worker in the same browser.
(() => {
  const CALL = 10_000;
  const root = new URL(".", document.currentScript.src).href;
  const workers = navigator.serviceWorker;
  const channel = new BroadcastChannel(`kumakuku ${root}`);
  // Read once: a page that is being left may give the browser's default language instead.
  const languages = navigator.languages.join();
  const show = (id) => document.getElementById(id)?.removeAttribute("hidden");

  // --- The worker. A browser stops one that has had nothing to do for half a minute.

  function call() {
    const { port1, port2 } = new MessageChannel();
    workers.controller?.postMessage({ languages }, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => (port1.close(), resolve(data))));
  }

  setInterval(() => document.hidden || call(), CALL);
  document.addEventListener("visibilitychange", call);
  workers.addEventListener("controllerchange", () => location.reload());
  // The network is nothing to us.
  addEventListener("offline", (event) => event.stopImmediatePropagation());

  // --- Streams. The worker answers with one event, and says when to ask again, so stopping it breaks nothing.

  window.EventSource = class extends EventTarget {
    static CLOSED = 2;
    readyState = 0;
    #closing = new AbortController();
    #asked = 0;

    constructor(url) {
      super();
      const { signal } = this.#closing;
      const pings = setInterval(() => this.readyState === 1 && this.#tell(new MessageEvent("ping")), 500);
      signal.addEventListener("abort", () => clearInterval(pings));
      channel.addEventListener("message", ({ data }) => data.changed && this.#ask(url), { signal });
      this.#ask(url);
    }

    async #ask(url) {
      const asking = ++this.#asked;
      const text = await fetch(url).then((answer) => answer.ok && answer.text()).catch(() => false);
      if (asking !== this.#asked || this.readyState === 2) return;
      if (text) this.readyState = 1;
      else this.close();
      this.#tell(text ? new MessageEvent("message", { data: text.slice("data: ".length, -2) }) : new Event("error"));
    }

    #tell(event) {
      this.dispatchEvent(event);
      this[`on${event.type}`]?.(event);
    }

    close() {
      this.readyState = 2;
      this.#closing.abort();
    }
  };

  // --- Files. A browser may fetch a download from the network, past the worker, so they are handed over from here.

  addEventListener("click", async (event) => {
    const link = event.target.closest?.("a[download]");
    if (event.defaultPrevented || !link?.href.startsWith(root)) return;
    event.preventDefault();
    const answer = await fetch(link.href);
    // The refusal is a page.
    if (!answer.ok) return location.assign(link.href);
    const download = /filename="(.+?)"/.exec(answer.headers.get("Content-Disposition"))?.[1] ?? link.download;
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  addEventListener("change", ({ target }) => target.id === "restore" && target.files.length && target.form.requestSubmit());

  // --- The home page's notices.

  let installing = null;

  addEventListener("beforeinstallprompt", (event) => {
    installing = event;
    show("install");
  });

  addEventListener("click", ({ target }) => target.closest?.("#install") && installing.prompt());

  addEventListener("DOMContentLoaded", async () => {
    const called = call();
    if (!document.getElementById("update")) return;
    if (location.hash === "#ready") {
      history.replaceState(history.state, "", root);
      show("ready");
      // Only iOS has this, and there it is false until the app is on the home screen.
      if (navigator.standalone === false) show("add-to-home");
    }
    navigator.storage.persist().then((granted) => granted || show("may-be-cleared"));
    const latest = await fetch(`${root}version.json`, { cache: "no-store" }).then((answer) => answer.json()).catch(() => null);
    const { version } = await called;
    if (latest?.version && version && latest.version !== version) show("update");
  });
})();
