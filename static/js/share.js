// The share page. On plain http there is no share sheet and no clipboard API, so each has an older way behind it.
(async () => {
  const [message, picture, send, save, copy] = ["message", "picture", "send", "save", "copy"].map((id) => document.getElementById(id));
  const text = () => [...message.children].map((line) => line.textContent.trim().replace(/ +/g, " ")).join("\n");
  let files = [];

  function report(outcome) {
    for (const line of document.querySelectorAll("[data-outcome]")) line.hidden = line.dataset.outcome !== outcome;
  }

  function copyBySelecting() {
    getSelection().selectAllChildren(message);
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

  copy.addEventListener("click", copyText);
  send.hidden = !navigator.share;
  send.addEventListener("click", () => {
    const withPicture = files.length && navigator.canShare?.({ files });
    navigator.share(withPicture ? { text: text(), files } : { text: text() }).catch((error) => {
      // Closing the sheet, or tapping again while it opens, is no failure.
      if (!["AbortError", "InvalidStateError"].includes(error.name)) copyText();
    });
  });

  try {
    const canvas = await drawResult(message);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
    files = [new File([blob], save.download, { type: blob.type })];
    picture.src = canvas.toDataURL("image/png");
    save.href = URL.createObjectURL(blob);
    picture.hidden = save.hidden = false;
    report("hold");
  } catch {
    report("no_picture");
  }
})();
