// Draws a game's result as a picture, from the share page's own words. The phone has the fonts for any name.
import { all, one } from "./dom.js";

/** @typedef {{ name: string, rank: string, score: string, animal: number, colour: string, won: boolean }} Person */

const WIDTH = 1080;
const MARGIN = 60;
const INNER = WIDTH - 2 * MARGIN;
const ROW = 104;
const GAP = 14;
const FACE = 240;
const CREAM = "#fff6e4";
const GOLD = "#f3c95f";
const INK = "#33261c";

/** Some browsers draw an SVG only if it has a size of its own, and at that size.
 * @param {string} url @param {number} height */
async function load(url, height) {
  const svg = await (await fetch(url)).text();
  const [, , across, down] = (svg.match(/viewBox="([^"]+)"/)?.[1] ?? "").split(" ").map(Number);
  const image = new Image();
  const sized = svg.replace("<svg ", `<svg width="${(across * height) / down}" height="${height}" `);
  image.src = `data:image/svg+xml,${encodeURIComponent(sized)}`;
  await image.decode();
  return image;
}

/** @param {HTMLElement} line @returns {Person} */
function personOn(line) {
  const { name = "", rank = "", score = "", animal, winner } = line.dataset;
  const colour = getComputedStyle(one(".face", line)).backgroundColor;
  return { name, rank, score, animal: Number(animal), colour, won: winner !== undefined };
}

/** @param {HTMLElement} message */
export async function drawResult(message) {
  const page = getComputedStyle(document.body);
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const given = /** @type {Record<string, string>} */ (message.dataset);
  const [faces, emblem] = await Promise.all([load(given.faces, FACE), load(given.emblem, 128)]);
  const beside = /** @type {HTMLImageElement[]} */ (all("#beside-winner img"));
  const props = await Promise.all(beside.map(({ src }) => load(src, 280)));
  const people = all("[data-name]", message).map(personOn);
  const winners = people.filter(({ won }) => won);
  const others = people.filter(({ won }) => !won);

  /** @param {number} size @param {number} weight */
  function setFont(size, weight) {
    pen.font = `${weight} ${size}px ${page.fontFamily}`;
  }

  /** Text that is too wide is made smaller and then narrower, so that no name is ever cut.
   * @param {string} text @param {number} x @param {number} y
   * @param {{ size: number, room?: number, colour?: string, align?: CanvasTextAlign, weight?: number }} style */
  function write(text, x, y, { size, room = INNER, colour = CREAM, align = "center", weight = 700 }) {
    setFont(size, weight);
    setFont(Math.max(size * 0.62, Math.min(size, (size * room) / pen.measureText(text).width)), weight);
    Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  }

  /** @param {string | CanvasGradient} colour @param {() => void} trace */
  function fill(colour, trace) {
    pen.fillStyle = colour;
    pen.beginPath();
    trace();
    pen.fill();
  }

  /** @type {(x: number, y: number, radius: number, colour: string) => void} */
  const disc = (x, y, radius, colour) => fill(colour, () => pen.arc(x, y, radius, 0, 2 * Math.PI));

  /** @type {(x: number, y: number, width: number, height: number, radius: number, colour: string) => void} */
  function panel(x, y, width, height, radius, colour) {
    const corners = [
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
      [x, y],
    ];
    fill(colour, () => {
      pen.moveTo(x + radius, y);
      for (const [n, [fromX, fromY]] of corners.entries()) {
        const [toX, toY] = corners[(n + 1) % 4];
        pen.arcTo(fromX, fromY, toX, toY, radius);
      }
    });
  }

  /** @param {Person} person @param {number} x @param {number} y @param {number} size */
  function face(person, x, y, size) {
    disc(x, y, size / 2, person.colour);
    pen.save();
    pen.clip();
    pen.drawImage(faces, person.animal * FACE, 0, FACE, FACE, x - size / 2, y - size / 2, size, size);
    pen.restore();
  }

  /** @param {number} x @param {number} y @param {number} size */
  function crown(x, y, size) {
    const outline = [
      [-0.4, 0],
      [-0.5, -0.5],
      [-0.22, -0.28],
      [0, -0.62],
      [0.22, -0.28],
      [0.5, -0.5],
      [0.4, 0],
    ];
    fill(GOLD, () => {
      for (const [across, down] of outline) pen.lineTo(x + across * size, y + down * size);
    });
    for (const n of [1, 3, 5]) disc(x + outline[n][0] * size, y + outline[n][1] * size, size * 0.07, GOLD);
  }

  /** @param {number} glowAt */
  function backdrop(glowAt) {
    const glow = pen.createRadialGradient(WIDTH / 2, glowAt, 60, WIDTH / 2, glowAt, 900);
    glow.addColorStop(0, page.getPropertyValue("--felt").trim());
    glow.addColorStop(1, page.getPropertyValue("--bar").trim());
    fill(glow, () => pen.rect(0, 0, WIDTH, canvas.height));
    const rays = pen.createRadialGradient(WIDTH / 2, glowAt, 0, WIDTH / 2, glowAt, 520);
    rays.addColorStop(0, `${GOLD}50`);
    rays.addColorStop(1, `${GOLD}00`);
    for (let n = 0; n < 16; n++) {
      fill(rays, () => {
        pen.moveTo(WIDTH / 2, glowAt);
        pen.arc(WIDTH / 2, glowAt, 520, ((n - 0.25) * Math.PI) / 8, ((n + 0.25) * Math.PI) / 8);
      });
    }
  }

  /** Down both sides of the winners, in everyone's colours. The golden ratio scatters it evenly.
   * @param {number} top @param {number} bottom @param {number} reach */
  function confetti(top, bottom, reach) {
    for (let n = 0; n < 36; n++) {
      const inset = 30 + ((n * 0.618) % 1) * reach;
      pen.save();
      pen.translate(n % 2 ? inset : WIDTH - inset, top + ((bottom - top) * n) / 36);
      pen.rotate(n * 2.4);
      panel(-11, -5, 22, 10, 4, n % 3 ? people[n % people.length].colour : GOLD);
      pen.restore();
    }
  }

  /** @param {string} text */
  function wrapped(text) {
    setFont(34, 500);
    const lines = [""];
    for (const word of text.match(/[^ 、]*[ 、]?/g) ?? []) {
      if (lines.at(-1) && pen.measureText(lines.at(-1) + word).width > INNER) lines.push("");
      lines[lines.length - 1] += word;
    }
    return lines;
  }

  const abreast = Math.min(winners.length || 1, 3);
  const size = [0, 280, 240, 190][abreast];
  const scored = people.some((person) => person.score);
  const tier = size * 1.3 + (scored ? 190 : 120);
  const podium = winners.length ? 250 : 400;
  const list = podium + Math.ceil(winners.length / abreast) * tier;
  const columns = others.length > 4 ? 2 : 1;
  const rows = Math.ceil(others.length / columns);
  const highlights = all("[data-highlight]", message).flatMap((line) => wrapped(line.textContent));
  const notes = list + rows * (ROW + GAP) + 40;
  canvas.width = WIDTH;
  canvas.height = Math.max(WIDTH, notes + highlights.length * 52 + 90);

  backdrop(podium + size * 0.8);
  if (winners.length) confetti(190, list - 30, abreast === 1 ? 190 : abreast === 2 ? 70 : 14);
  disc(MARGIN + 56, 104, 56, CREAM);
  pen.drawImage(emblem, MARGIN + 14, 62, 84, 84);
  write(one("[data-title]", message).textContent, MARGIN + 136, 84, { size: 54, room: INNER - 136, align: "left" });
  const date = message.querySelector("time")?.textContent ?? "";
  write(date, MARGIN + 136, 138, { size: 32, weight: 500, align: "left" });
  write(given.won, WIDTH / 2, podium - (winners.length ? 36 : 90), { size: winners.length ? 44 : 68, colour: GOLD });

  winners.forEach((person, n) => {
    const inRow = Math.min(abreast, winners.length - (n - (n % abreast)));
    const room = (abreast === 1 ? 640 : INNER - 80) / abreast;
    const x = WIDTH / 2 + ((n % abreast) - (inRow - 1) / 2) * room;
    const y = podium + Math.floor(n / abreast) * tier + size * 0.8;
    crown(x, y - size / 2 + 4, size * 0.42);
    disc(x, y, size / 2 + 10, GOLD);
    face(person, x, y, size);
    write(person.name, x, y + size / 2 + 62, { size: abreast > 2 ? 44 : 68, room: room - 20 });
    if (person.score) write(person.score, x, y + size / 2 + 134, { size: 64, colour: GOLD });
  });

  if (abreast === 1) {
    for (const [n, prop] of props.entries()) {
      pen.drawImage(prop, WIDTH / 2 + (n ? 330 : -330) - prop.width / 2, podium + 110);
    }
  }

  others.forEach((person, n) => {
    const width = columns === 2 ? (INNER - GAP) / 2 : 720;
    const x = columns === 2 ? MARGIN + Math.floor(n / rows) * (width + GAP) : (WIDTH - width) / 2;
    const y = list + (n % rows) * (ROW + GAP) + ROW / 2;
    const indent = scored ? 68 : 16;
    panel(x, y - ROW / 2, width, ROW, 28, CREAM);
    if (scored) write(person.rank || "–", x + 38, y, { size: 34, room: 48, colour: "#675747" });
    face(person, x + indent + 38, y, 76);
    write(person.name, x + indent + 90, y, {
      size: 40,
      room: width - indent - (scored ? 186 : 110),
      colour: INK,
      align: "left",
    });
    write(person.score, x + width - 22, y, { size: 44, room: 66, colour: INK, align: "right" });
  });

  for (const [n, line] of highlights.entries()) write(line, WIDTH / 2, notes + n * 52, { size: 34, weight: 500 });
  write(given.app, WIDTH / 2, canvas.height - 54, { size: 30, colour: GOLD });
  return canvas;
}
