// Small helps with the forms in sheets.
const InOrder = (() => {
  // Each box holds its own place, so that the order goes wherever the sheet's markup does.
  const placeOf = (box) => Number(box.nextElementSibling.dataset.place) || Infinity;
  const ticked = (group) => all("input:checked", group).sort((a, b) => placeOf(a) - placeOf(b));

  function number(group, order = ticked(group).map((box) => box.value)) {
    for (const box of all("input", group)) box.nextElementSibling.dataset.place = order.indexOf(box.value) + 1;
  }

  on("change", ({ target }) => {
    const group = target.closest("[data-in-order]");
    if (group) number(group);
  });

  return { ticked, number };
})();

// Enter on a ticked box would otherwise press the form's first button, whatever that is.
on("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[type=checkbox], [type=radio]")) return;
  event.preventDefault();
  event.target.click();
});

// A number that no further digit could follow moves on to the next field.
on("input", ({ target }) => {
  const group = target.closest("[data-highest]");
  const fields = group && target.value * 10 > group.dataset.highest ? all("input", group) : [];
  fields[fields.indexOf(target) + 1]?.focus();
});
