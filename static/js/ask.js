// A form marked `data-answers` is answered as it changes. Without this script it is a plain GET form.
// Each rulebook sheet brings the script along, so it binds to what is on the screen and keeps nothing.
(() => {
  const PAUSE = 120;

  const printButton = document.querySelector("[data-print]");
  if (printButton) {
    printButton.hidden = false;
    printButton.onclick = () => print();
  }

  const form = document.querySelector("form[data-answers]");
  if (!form) return;
  const answers = document.getElementById("answers");
  const box = form.querySelector("[type=search]");
  const inSheet = Boolean(form.closest("dialog"));
  const headers = { "X-Answer-Only": "1", ...(inSheet && { "HX-Request": "true" }) };
  let timer, latest, shown;
  let composing = false;

  async function refresh() {
    clearTimeout(timer);
    latest?.abort();
    const { signal } = (latest = new AbortController());
    const url = `${form.action}?${new URLSearchParams(new FormData(form))}`;
    try {
      const response = await fetch(url, { signal, headers });
      if (!response.ok) throw new Error(response.statusText);
      const html = (await response.text()).trim();
      // The same answer is left alone, so that a finger on its way to a link still finds it.
      if (html !== shown) answers.innerHTML = shown = html;
    } catch {
      if (!signal.aborted) answers.textContent = shown = answers.dataset.offline;
      return;
    }
    if (inSheet) return htmx.process(answers);
    // So that a reload, the back button and a change of language all return to this answer.
    history.replaceState(history.state, "", url);
    document.querySelector(".language").search = new URLSearchParams({ back: location.pathname + location.search });
  }

  function refreshSoon() {
    clearTimeout(timer);
    if (!composing) timer = setTimeout(refresh, box ? PAUSE : 0);
  }

  form.oninput = (event) => {
    composing = Boolean(event.isComposing);
    refreshSoon();
  };
  form.addEventListener("compositionend", () => {
    composing = false;
    refreshSoon();
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    // Put a phone's keyboard away, since it covers the answer.
    if (matchMedia("(pointer: coarse)").matches) box?.blur();
    refresh();
  };

  if (box?.value && !answers.children.length) refresh();
})();
