// What only the reader's own device knows: its time zone, and whether it reads aloud.
(() => {
  const DAY = { year: "numeric", month: "short", day: "numeric" };
  const TIME = { hour: "numeric", minute: "2-digit" };
  const SHOWN = { day: DAY, weekday: { ...DAY, weekday: "short" }, time: TIME, both: { ...DAY, ...TIME } };
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((each) => each.startsWith(lang)) || lang;

  function localise() {
    for (const time of document.querySelectorAll("time[data-show]")) {
      time.textContent = new Date(time.dateTime).toLocaleString(locale, SHOWN[time.dataset.show]);
    }
  }

  function loadVoice() {
    const { src, key } = document.getElementById("aloud")?.dataset ?? {};
    try {
      if (src && window.speechSynthesis && (document.querySelector("[data-aloud]") || localStorage.getItem(key))) import(src);
    } catch {
      // Storage is forbidden, so it cannot have been left on.
    }
  }

  for (const task of [localise, loadVoice]) {
    for (const name of ["live:after", "live:page", "htmx:after:settle"]) addEventListener(name, task, true);
    task();
  }
})();
