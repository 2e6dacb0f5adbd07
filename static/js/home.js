// Shows the name of the chosen record, since the browser's own file field is hidden.
import { one } from "./dom.js";

/** @type {HTMLInputElement} */
const field = one("#record");
const name = one("#record-name");
const hint = name.textContent;

field.addEventListener("change", () => {
  name.textContent = field.files?.[0]?.name ?? hint;
  field.form?.querySelector("button")?.scrollIntoView({ block: "nearest" });
});
