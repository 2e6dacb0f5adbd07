// The start page: install or update the worker, have it start Python, and go on to the app.
// Written for old browsers, since it is what tells them that they are too old.
(function () {
  var page = document.documentElement;
  var job = page.getAttribute("data-job");
  var languages = [].join.call(navigator.languages || [navigator.language || "en"]);
  var failed = false;
  page.lang = (/(?:^|,)(en|ja)/.exec(languages) || ["", "en"])[1];

  function say(what, detail) {
    page.className = what;
    document.getElementById("detail").textContent = detail || "";
  }

  function fail(why, detail) {
    if (!failed) say("failed " + why, detail);
    failed = true;
  }

  if (window.isSecureContext === false) return fail("no_https");
  var workers = navigator.serviceWorker;
  if (!(workers && window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && window.BroadcastChannel && window.indexedDB)) return fail("too_old");
  var root = new URL(page.getAttribute("data-root"), location.href).href;

  function showProgress(event) {
    var news = event.data;
    if (news.failure) fail(news.failure, news.detail);
    if (!news.total) return;
    document.querySelector("progress").value = news.done / news.total;
    document.getElementById("size").textContent = (news.done / 1e6).toFixed(1) + " / " + (news.total / 1e6).toFixed(1) + " MB";
  }

  function latestVersion() {
    return fetch(root + "version.json", { cache: "no-store" }).then(function (answer) {
      return answer.json();
    });
  }

  // Resolves to the worker, once it is in charge.
  function install(latest) {
    var knowsModules = false;
    var options = { scope: root, get type() { return (knowsModules = true), "module"; } };
    return workers.register(root + "worker-" + latest.version + ".js", options).then(
      function (registration) {
        var worker = registration.installing || registration.waiting || registration.active;
        return new Promise(function (resolve, reject) {
          (worker.onstatechange = function () {
            if (worker.state === "activated") resolve(worker);
            // Its own account of why may be on the way.
            if (worker.state === "redundant") setTimeout(reject, 500, "");
          })();
        });
      },
      function (error) {
        if (!knowsModules || /evaluation failed|SyntaxError/.test(error)) fail("too_old", error);
        if (/^(Security|NotSupported)Error$/.test(error.name)) fail("not_allowed", error);
        throw error;
      }
    );
  }

  function start(worker) {
    if (job !== "start") say("starting");
    var line = new MessageChannel();
    // A worker that is stopped while it starts never answers.
    var again = setTimeout(start, 15000, worker);
    line.port1.onmessage = function (event) {
      clearTimeout(again);
      if (event.data.failure) return fail(event.data.failure, event.data.detail);
      if (job !== "start") history.replaceState(null, "", root + (job === "install" ? "#ready" : ""));
      location.reload();
    };
    worker.postMessage({ languages: languages }, [line.port2]);
  }

  document.getElementById("rescue").onclick = function (event) {
    event.preventDefault();
    fetch(root + "rescued.db").then(function (answer) { return answer.blob(); }).then(function (file) {
      var link = document.createElement("a");
      link.href = URL.createObjectURL(file);
      link.download = "kumakuku-rescued.db";
      link.click();
    });
  };
  document.getElementById("again").onclick = function () { location.reload(); };
  document.getElementById("home").href = root;
  document.getElementById("newer").href = root + "update";
  new BroadcastChannel("kumakuku " + root).onmessage = showProgress;

  if (job === "fail") return fail("no_start");
  if (job !== "start") say("installing");
  workers.getRegistration(root).then(function (found) {
    // A forced reload comes here past the worker, and is no request for an update.
    if (job !== "update" && found && found.scope === root && found.active) return found.active;
    return latestVersion().then(install);
  }).then(start, function (error) {
    fail("no_download", error);
  });
})();
