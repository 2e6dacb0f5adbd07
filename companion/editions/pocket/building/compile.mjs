// Run by Node in the build's scratch folder: draws the icons, and has Pyodide itself run compiling.py.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";
import { initWasm, Resvg } from "./resvg-wasm/index.mjs";

await initWasm(readFileSync("resvg-wasm/index_bg.wasm"));
for (const size of process.argv.slice(2)) {
  const picture = new Resvg(readFileSync("icon.svg", "utf8"), { fitTo: { mode: "width", value: Number(size) } });
  writeFileSync(`icon-${size}.png`, picture.render().asPng());
}

// A fixed seed, so that the same source makes the same site, and phones are offered no needless update.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/build", process.cwd());
try {
  python.runPython(readFileSync("compiling.py", "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
