// Picks: the boxes ticked on the table, and the version and words on screen when the first was.
const Picks = (() => {
  const { root } = Live;
  const ticked = () => all("input:checked", root);
  const asBegun = () => all("[data-as-begun]", root);
  let begun = null;

  // With its face's class, so that the styles draw the face before it.
  function nameOf({ parentNode: seat }) {
    const name = seat.querySelector(".name")?.cloneNode(true);
    return name ? Object.assign(name, { className: seat.querySelector(".face")?.classList[1] ?? "" }) : "";
  }

  function show() {
    const picks = ticked();
    if (!picks.length) begun = null;
    else begun ??= { version: Live.version(), words: asBegun().map((part) => part.innerHTML) };
    asBegun().forEach((part, i) => {
      part.current ??= part.innerHTML;
      const words = begun?.words[i] ?? part.current;
      if (part.innerHTML !== words) part.innerHTML = words;
    });
    const comma = document.documentElement.lang === "ja" ? "、" : ", ";
    all("[data-picks]", root).forEach((part) => part.replaceChildren(...picks.flatMap((box) => [comma, nameOf(box)]).slice(1)));
    root.classList.toggle("picked", picks.length > 0);
  }

  function clear() {
    ticked().forEach((box) => (box.checked = false));
    show();
  }

  // After this phone's own entry, such as a Ceremony remembered halfway, the picks are for the table as it now is.
  function renew() {
    if (begun && asBegun().every((part, i) => part.current === begun.words[i])) begun.version = Live.version();
  }

  on("change", ({ target }) => root.contains(target) && show());
  on("click", ({ target }) => target.closest("button[data-spends-picks]:not([name])") && Taps.change(true, clear));
  on("live:after", () => {
    asBegun().forEach((part) => (part.current = null));
    show();
  });

  // They outlast a visit to another page, and are still checked against the version that they were begun on.
  const game = () => `${location.pathname} ${Live.version().split(".")[0]} ${Live.seen().split(".")[0]}`;

  function putBack() {
    const kept = remembered("picks");
    if (kept?.game === game()) {
      Fields.write(root, kept.fields);
      begun = kept.begun;
    }
    show();
  }

  on("trail:leaving", () => remembered("picks", { game: game(), begun, fields: Fields.read(root) }));
  on("trail:returned", putBack);
  putBack();

  return { clear, renew, version: () => begun?.version };
})();
