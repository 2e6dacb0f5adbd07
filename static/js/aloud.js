// Reads each move aloud, once, with the browser's own voices. It says only what is on the screen, so it keeps
// every secret that the screen keeps.
import { all, on, one } from "./dom.js";

// Apple's joke and robot voices, which Safari may list first. It translates their names, but not their ids.
const NOVELTIES = `eloquence Albert Bad.?News Bahh Bells Boing Bubbles Cellos Deranged Good.?News Hysterical Jester
  Organ Princess Superstar Trinoids Whisper Wobble Zarvox`;
const NOVELTY = new RegExp(`\\b(${NOVELTIES.replace(/\s+/g, "|")})\\b`);
const { lang } = document.documentElement;
const { key = "", greeting = "" } = one("#aloud").dataset;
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

function toggle() {
  isOn = !isOn || isRefused;
  speech.cancel();
  if (isOn) speak(greeting);
  try {
    localStorage.setItem(key, isOn ? "on" : "");
  } catch {
    // Where storage is forbidden, it lasts as long as the page.
  }
}

/** Only one on the device, since any other would send the players' names to its service. */
function voice() {
  /** @param {SpeechSynthesisVoice} each */
  const merit = (each) => (each.default ? 2 : 0) + (each.lang === navigator.language ? 1 : 0);
  return speech
    .getVoices()
    .filter((each) => each.localService && !NOVELTY.test(each.voiceURI))
    .filter((each) => each.lang.toLowerCase().split(/[-_]/)[0] === lang)
    .sort((a, b) => merit(b) - merit(a))[0];
}

/** A term is pronounced by its furigana. Names have none, so 馬場さん is left to the voice.
 * @param {HTMLElement} line */
function wordsOf(line) {
  const copy = /** @type {Element} */ (line.cloneNode(true));
  for (const term of all("ruby", copy)) term.replaceWith(`\0${one("rt", term).textContent}`);
  for (const gap of all("br", copy)) gap.replaceWith(" ");
  // A particle is kept from running into a reading, as in 「ケンはばから」.
  const text = line.dataset.say ?? copy.textContent.replace(/([はへ])\0/g, "$1、");
  const words = text
    .replace(/[\0\u2068\u2069…]/g, "")
    .replace(/\s*[→←⇄]\s*/g, lang === "ja" ? "、" : ", ")
    .trim();
  return !words || /[.!?。！？]["”」]?$/.test(words) ? words : words + (lang === "ja" ? "。" : ".");
}

// A move is new when the version is. Anything else, such as a dispute or the coach, is new when its words are.
function onScreen() {
  const view = one("#view");
  const asides = all("#table-notice, [data-unlogged], .lesson > *, #coach p", view);
  const isLobby = view.querySelector("#lobby, .gathered, .lesson");
  const lines = isLobby
    ? []
    : [...all("#news p", view), ...all("[data-say]", view)].filter((line) => !asides.includes(line));
  return { version: view.dataset.version, move: lines.map(wordsOf), asides: asides.map(wordsOf) };
}

/** @param {string} words */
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
    button.setAttribute("aria-pressed", String(isOn && !isRefused));
  }
}

on("live:after", () => {
  const now = onScreen();
  const move = now.version === heard.version ? [] : now.move;
  const words = [...new Set([...move, ...now.asides.filter((line) => !heard.asides.includes(line))])].filter(Boolean);
  heard = now;
  if (isOn && words.length) speak(words.join(" "));
});

let isPrimed = false;
on("click", ({ target }) => {
  if (target.closest("[data-aloud]")) toggle();
  // iOS lets a page speak only once it has spoken during a tap.
  else if (isOn && !isPrimed && /^Apple/.test(navigator.vendor)) speech.speak(new SpeechSynthesisUtterance(""));
  isPrimed = true;
  isRefused = false;
  showSwitch();
});

speech.addEventListener?.("voiceschanged", showSwitch);
on("htmx:after:settle", showSwitch);
showSwitch();
