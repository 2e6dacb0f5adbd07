import { on } from "./dom.js";

on("click", (event) => event.target.closest("#print") && window.print());
