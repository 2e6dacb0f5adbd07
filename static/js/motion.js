// Shows a move by flying things between elements, as the view lists them: data-flights="chip:p2>pot*3 card:p1>p2>p3".
import { all, on } from "./dom.js";
import { shown } from "./view.js";

const LEG = 420;
const STAGGER = 60;
const MOST_OF_A_KIND = 5;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let flown = shown().version;

/** Empty if it is not on the screen. @param {string} id */
function centre(id) {
  const box = document.getElementById(id)?.getBoundingClientRect();
  return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : [];
}

/** @type {(x: number, y: number, size: number) => Keyframe} */
const frame = (x, y, size) => ({
  opacity: 1,
  transform: `translate(${x}px,${y}px) translate(-50%,-50%) scale(${size})`,
});

/** @param {string} kind @param {number[][]} stops @param {number} delay */
function fly(kind, stops, delay) {
  const piece = document.createElement("i");
  piece.className = `flight ${kind}`;
  piece.style.cssText = "position:fixed;top:0;left:0;z-index:2;opacity:0;pointer-events:none";
  const frames = stops.flatMap(([x, y], n) => {
    if (!stops[n + 1]) return [frame(x, y, 0.8)];
    // Each leg bows to its own right, so that two cards changing places pass each other.
    const [toX, toY] = stops[n + 1];
    return [frame(x, y, 1), frame((x + toX) / 2 - (toY - y) / 6, (y + toY) / 2 + (toX - x) / 6, 1.25)];
  });
  document.body.append(piece);
  const flight = piece.animate(frames, { delay, duration: stops.length > 2 ? LEG * 1.6 : LEG, easing: "ease-in-out" });
  flight.onfinish = flight.oncancel = () => piece.remove();
}

function launch() {
  for (const piece of all(".flight")) piece.remove();
  const words = all("[data-flights]")[0]?.dataset.flights?.match(/\S+/g) ?? [];
  // Everything is measured before anything is added, so the page is laid out once.
  const flights = words.map((word) => {
    const [kind, route, count = 1] = word.split(/[:*]/);
    return { kind, stops: route.split(">").map(centre), count: Math.min(Number(count), MOST_OF_A_KIND) };
  });
  for (const { kind, stops, count } of flights.filter(({ stops }) => stops.every((stop) => stop.length))) {
    for (let n = 0; n < count; n++) fly(kind, stops, n * STAGGER);
  }
}

on("live:after", () => {
  const isNew = shown().version !== flown;
  flown = shown().version;
  // The result is painted first.
  if (isNew && !stillness.matches && !document.hidden) requestAnimationFrame(() => setTimeout(launch, 20));
});
