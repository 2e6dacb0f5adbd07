// Shows each <time> in the reader's own zone and language.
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

  for (const name of ["live:after", "htmx:after:settle"]) addEventListener(name, localise, true);
  localise();
})();
