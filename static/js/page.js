// On every page.
import "./taps.js";
import "./steps.js";
import { all, on } from "./dom.js";

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { year: "numeric", month: "short", day: "numeric" };
/** @type {Intl.DateTimeFormatOptions} */
const TIME = { hour: "numeric", minute: "2-digit" };
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const SHOWN = { day: DAY, weekday: { ...DAY, weekday: "short" }, time: TIME, both: { ...DAY, ...TIME } };
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? lang;

/** Only the reader's own device knows its time zone. */
function showLocalTimes() {
  for (const time of all("time[data-show], option[data-show]")) {
    const moment = new Date(time.getAttribute("datetime") ?? Number(time.getAttribute("value")) * 1000);
    time.textContent = moment.toLocaleString(locale, SHOWN[time.getAttribute("data-show") ?? ""]);
  }
}

on("htmx:after:settle", showLocalTimes);
showLocalTimes();

// A one-line field would run a pasted list of names together.
on("paste", (event) => {
  const field = event.target;
  const text = event.clipboardData?.getData("text").trim() ?? "";
  if (!(field instanceof HTMLInputElement && "names" in field.dataset && /[\r\n]/.test(text))) return;
  event.preventDefault();
  field.setRangeText(text.replace(/\s*[\r\n]+\s*/g, ", "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
});
