// The share page. On plain http there is no share sheet and no clipboard API, so each has an older way behind it.
(() => {
  const text = () => [...byId("message").children].map((line) => line.textContent.trim().replace(/ +/g, " ")).join("\n");
  let drawn = {};

  function report(outcome) {
    for (const line of all("[data-outcome]")) line.hidden = line.dataset.outcome !== outcome;
  }

  function copyBySelecting() {
    getSelection().selectAllChildren(byId("message"));
    const plainly = (event) => {
      event.clipboardData.setData("text/plain", text());
      event.preventDefault();
    };
    document.addEventListener("copy", plainly);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", plainly);
    if (copied) getSelection().removeAllRanges();
    report(copied ? "copied" : "selected");
  }

  function copyText() {
    if (!navigator.clipboard) return copyBySelecting();
    navigator.clipboard.writeText(text()).then(() => report("copied"), copyBySelecting);
  }

  function send() {
    const { files } = drawn;
    const withPicture = files && navigator.canShare?.({ files });
    navigator.share(withPicture ? { text: text(), files } : { text: text() }).catch((error) => {
      // Closing the sheet, or tapping again while it opens, is no failure.
      if (!["AbortError", "InvalidStateError"].includes(error.name)) copyText();
    });
  }

  async function draw(message) {
    const mine = (drawn = { result: message.innerHTML });
    try {
      const canvas = await drawResult(message);
      const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
      const files = [new File([blob], byId("save").download, { type: blob.type })];
      Object.assign(mine, { files, src: canvas.toDataURL("image/png"), href: URL.createObjectURL(blob) });
    } catch {
      mine.failed = true;
    }
    show();
  }

  // The page follows its table, since an ending can be undone. Each redrawing takes the picture off.
  function show() {
    const [message, picture, save] = ["message", "picture", "save"].map(byId);
    if (!message) return;
    byId("send").hidden = !navigator.share;
    if (drawn.result !== message.innerHTML) return draw(message);
    if (drawn.failed) return report("no_picture");
    if (!drawn.files) return;
    picture.src = drawn.src;
    save.href = drawn.href;
    picture.hidden = save.hidden = false;
    report("hold");
  }

  on("click", ({ target }) => (target.closest("#copy") ? copyText() : target.closest("#send") && send()));
  on("live:page", show);
  show();
})();
