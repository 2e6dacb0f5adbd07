// Shows the name of the chosen record, since the browser's own file field is hidden.
document.getElementById("record").addEventListener("change", ({ target }) => {
  const name = document.getElementById("record-name");
  name.dataset.hint ??= name.textContent;
  name.textContent = target.files[0]?.name ?? name.dataset.hint;
  target.form.querySelector("button").scrollIntoView({ block: "nearest" });
});
