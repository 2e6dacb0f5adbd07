// Reads each move aloud, once, with the browser's own voices. It says only what is on the screen, so it keeps
// every secret that the screen keeps. js/device.js loads it when it is switched on or its switch is shown.
const { lang } = document.documentElement;
const { key, greeting } = document.getElementById("aloud").dataset;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const speech = window.speechSynthesis;

let isOn = wasOn();
// After a reload a browser stays silent until the page is tapped. The switch then shows as off.
let isRefused = false;
let heard = onScreen();

function wasOn() {
  try {
    return localStorage.getItem(key) === "on";
  } catch {
    return false;
  }
}

function turn(on) {
  isOn = on;
  speech.cancel();
  if (on) speak(greeting);
  try {
    localStorage.setItem(key, on ? "on" : "");
  } catch {
    // Where storage is forbidden, it lasts as long as the page.
  }
}

// One on the device comes first, since a table may have no internet.
function voice() {
  const merit = (each) => 4 * !!each.localService + 2 * !!each.default + (each.lang === navigator.language);
  return speech.getVoices().filter((each) => each.lang.toLowerCase().split(/[-_]/)[0] === lang).sort((a, b) => merit(b) - merit(a))[0];
}

// A term is pronounced by its furigana. Names have none, so 馬場さん is left to the voice.
function wordsOf(line) {
  const copy = line.cloneNode(true);
  all("ruby", copy).forEach((term) => term.replaceWith(`\0${term.querySelector("rt").textContent}`));
  all("br", copy).forEach((gap) => gap.replaceWith(" "));
  // A particle is kept from running into a reading, as in 「ケンはばから」.
  const text = line.dataset.say ?? copy.textContent.replace(/([はへ])\0/g, "$1、");
  const words = text.replace(/[\0\u2068\u2069…]/g, "").replace(/\s*[→←⇄]\s*/g, lang === "ja" ? "、" : ", ").trim();
  return !words || /[.!?。！？]["”」]?$/.test(words) ? words : words + (lang === "ja" ? "。" : ".");
}

// A move is new when the version is. Anything else, such as a dispute or the coach, is new when its words are.
function onScreen() {
  const view = document.getElementById("view");
  const asides = all("#table-notice, .lesson > *, #coach p", view);
  const isLobby = view.querySelector("#lobby, .gathered, .lesson");
  const lines = isLobby ? [] : [...all("#news p", view), ...all("[data-say]", view)].filter((line) => !asides.includes(line));
  return { version: view.dataset.version, move: lines.map(wordsOf), asides: asides.map(wordsOf) };
}

function speak(words) {
  const chosen = voice();
  if (!chosen) return;
  // Finish the sentence in hand, but never fall further behind the table than that.
  if (speech.pending) speech.cancel();
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = chosen.lang.replace("_", "-");
  utterance.voice = chosen;
  utterance.onerror = ({ error }) => {
    isRefused = error === "not-allowed";
    showSwitch();
  };
  speech.speak(utterance);
}

function showSwitch() {
  for (const button of all("[data-aloud]")) {
    button.hidden = !voice();
    button.setAttribute("aria-pressed", isOn && !isRefused);
  }
}

document.addEventListener("live:after", () => {
  const now = onScreen();
  const move = now.version === heard.version ? [] : now.move;
  const words = [...new Set([...move, ...now.asides.filter((line) => !heard.asides.includes(line))])].filter(Boolean);
  heard = now;
  if (isOn && words.length) speak(words.join(" "));
  showSwitch();
});

let isPrimed = false;
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-aloud]")) turn(!isOn || isRefused);
  // iOS lets a page speak only once it has spoken during a tap.
  else if (isOn && !isPrimed && /^Apple/.test(navigator.vendor)) speech.speak(new SpeechSynthesisUtterance(""));
  isPrimed = true;
  isRefused = false;
  showSwitch();
});

speech.addEventListener?.("voiceschanged", showSwitch);
addEventListener("htmx:after:settle", showSwitch, true);
showSwitch();
