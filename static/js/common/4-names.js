// A one-line field would run a pasted list of names together.
on("paste", (event) => {
  const field = event.target;
  const text = event.clipboardData.getData("text").trim();
  if (!field.matches?.("input[data-names]") || !/[\r\n]/.test(text)) return;
  event.preventDefault();
  field.setRangeText(text.replace(/\s*[\r\n]+\s*/g, ", "), field.selectionStart, field.selectionEnd, "end");
});
