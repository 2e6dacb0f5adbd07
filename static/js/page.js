// What only the reader's own device knows: its time zone, and how large the news can be.
(() => {
  const DAY = { year: "numeric", month: "short", day: "numeric" };
  const TIME = { hour: "numeric", minute: "2-digit" };
  const SHOWN = { day: DAY, weekday: { ...DAY, weekday: "short" }, time: TIME, both: { ...DAY, ...TIME } };
  const TIGHTEST = 4;
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((each) => each.startsWith(lang)) || lang;

  function localiseTimes() {
    for (const time of document.querySelectorAll("time[data-show]")) {
      time.textContent = new Date(time.dateTime).toLocaleString(locale, SHOWN[time.dataset.show]);
    }
  }

  function fitNews() {
    const news = document.querySelector(".news");
    for (let step = 0; news && step <= TIGHTEST; step++) {
      news.dataset.fit = step;
      if (news.scrollHeight <= news.clientHeight + 1) break;
    }
  }

  function refresh() {
    localiseTimes();
    fitNews();
  }

  for (const name of ["live:after", "htmx:after:settle", "resize", "load"]) addEventListener(name, refresh, true);
  refresh();
})();
