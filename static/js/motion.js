// Shows a move by flying things between elements, as the view lists them: data-flights="chip:p2>pot*3 card:p1>p2>p3".
(() => {
  const LEG = 420;
  const STAGGER = 60;
  const MOST_OF_A_KIND = 5;
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const version = () => document.getElementById("view").dataset.version;
  let shown = version();

  function centre(id) {
    const box = document.getElementById(id)?.getBoundingClientRect();
    return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
  }

  function fly(kind, stops, delay) {
    const piece = document.createElement("i");
    piece.className = `flight ${kind}`;
    piece.style.cssText = "position:fixed;top:0;left:0;z-index:2;opacity:0;pointer-events:none";
    // Each leg bows to its own right, so that two cards changing places pass each other.
    const points = stops.flatMap(([x, y], n) => {
      const [toX, toY] = stops[n + 1] || [];
      const bow = [(x + toX) / 2 - (toY - y) / 6, (y + toY) / 2 + (toX - x) / 6, 1.25];
      return stops[n + 1] ? [[x, y, 1], bow] : [[x, y, 0.8]];
    });
    const frames = points.map(([x, y, size]) => ({ opacity: 1, transform: `translate(${x}px,${y}px) translate(-50%,-50%) scale(${size})` }));
    document.body.append(piece);
    const flight = piece.animate(frames, { delay, duration: stops.length > 2 ? LEG * 1.6 : LEG, easing: "ease-in-out" });
    flight.onfinish = flight.oncancel = () => piece.remove();
  }

  function launch() {
    document.querySelectorAll(".flight").forEach((piece) => piece.remove());
    const words = document.querySelector("[data-flights]")?.dataset.flights.match(/\S+/g) || [];
    // Everything is measured before anything is added, so the page is laid out once.
    const flights = words.map((word) => {
      const [kind, route, count = 1] = word.split(/[:*]/);
      return { kind, stops: route.split(">").map(centre), count: Math.min(count, MOST_OF_A_KIND) };
    });
    for (const { kind, stops, count } of flights.filter(({ stops }) => stops.every(Boolean))) {
      for (let n = 0; n < count; n++) fly(kind, stops, n * STAGGER);
    }
  }

  document.addEventListener("live:after", () => {
    const isNew = version() !== shown;
    shown = version();
    // The result is painted first.
    if (isNew && !stillness.matches && !document.hidden) requestAnimationFrame(() => setTimeout(launch, 20));
  });
})();
