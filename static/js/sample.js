// A sample table offers a real one once its visitor has seen a question answered, by whichever way they asked it.
import { on } from "./dom.js";

on("htmx:after:settle", () => {
  if (document.querySelector("#sample.ask") && document.querySelector("#sheet .verdict")) {
    document.body.classList.add("has-asked");
  }
});
