// Redraws part of the page in place. What the reader has typed, ticked, unfolded or scrolled to stays as it is,
// and so does the focus.
function morph(part, html) {
  const fields = Fields.read(part);
  htmx.config.morphIgnore = ["data-htmx-powered", "open"];
  htmx.swap({ text: html.replace(/ autofocus(?=\s*>)/g, ""), target: part, sourceElement: part, swap: "innerMorph" });
  Fields.write(part, fields);
}

// Gives a function that fetches something again. Calls made meanwhile lead to one more fetch, not to one each.
function refresher(address, headers, receive) {
  let isFetching = false;
  let isDue = false;
  return async function refresh() {
    isDue = true;
    if (isFetching) return;
    isFetching = true;
    while (isDue && address()) {
      isDue = false;
      const asked = address();
      const attempt = new AbortController();
      setTimeout(() => attempt.abort(), 10_000);
      try {
        const answer = await fetch(asked, { headers, signal: attempt.signal });
        const text = await answer.text();
        if (answer.status >= 500) throw new Error(answer.statusText);
        if (asked === address()) receive(text, answer);
      } catch {
        isDue = true;
        await new Promise((resume) => setTimeout(resume, 1000));
      }
    }
    isFetching = false;
  };
}
