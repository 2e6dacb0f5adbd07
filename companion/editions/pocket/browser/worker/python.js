// Starting Python from the cached files.
//
// Most of a start is importing, which is the same every time. So the first start keeps a snapshot of the memory at that
// point, before any of the family's data is opened, and later ones go on from there.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

/** @import { Files } from "./files.js" */
/** @import { Runtime, Settings } from "./pyodide.asm.js" */
/** @import { Pyodide } from "./pyodide.js" */
/** @import { Block } from "./storage.js" */
/** @typedef {[string, string][]} Pairs */
/** @typedef {[status: number, headers: Pairs, body: Uint8Array<ArrayBuffer>, toStore: Block[]]} Answer */
/** @typedef {(method: string, url: string, headers: Pairs, body: Uint8Array, unstored: boolean) => Answer} Ask */
/** @typedef {(root: string, token: string, files: Map<string, Uint8Array>) => [Ask, close: () => void]} OpenPhone */

const PATIENCE = 120_000;

const IMPORTS = `
import gc, importlib, pathlib, sys
gc.disable()  # Nearly all that a start makes is kept, so collecting would be time lost.
sys.dont_write_bytecode = True
sys.path.insert(0, "/app")
for name in pathlib.Path("/app/imports.txt").read_text().split():  # All that the build saw the app import.
    importlib.import_module(name)
from companion.rulebook import rulings
from companion.words.phrases import catalog
catalog(), rulings()
`;

const APP = `
import random
random.seed()  # The snapshot holds the same seed every time.
from companion.editions.pocket.phone import Phone
from pyodide.ffi import to_js

def open_phone(root, token, files):
    phone = Phone("/data", root, token, {name: files[name].to_bytes() for name in files})
    if not gc.isenabled():
        gc.freeze()
        gc.enable()

    def answer(method, url, headers, body, unstored):
        return to_js(phone.answer(method, url, map(tuple, headers.to_py()), body.to_bytes(), unstored))

    return to_js([answer, phone.close])

open_phone
`;

/** A bundle is the length of its index, the index of names and sizes as JSON, and then the files end to end.
 * @param {Runtime["FS"]} FS @param {ArrayBuffer} bundle */
function unpack(FS, bundle) {
  let start = 4 + new DataView(bundle).getUint32(0);
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(bundle, 4, start - 4)))) {
    const folder = `/app/${name}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`/app/${name}`, new Uint8Array(bundle, start, size), { canOwn: true });
    start += size;
  }
}

/** @param {Files} files @param {object} options */
async function load(files, options) {
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "lock.json", "libraries", "app"];
  const [wasm, stdlib, lock, ...packed] = await Promise.all(names.map((name) => files.get(name)));
  const bundles = await Promise.all(packed.map((bundle) => bundle.arrayBuffer()));
  let layout = "";
  /** A snapshot holds addresses in msgspec's shared library. Loaded before Python runs, it always lands in one place.
   * @param {Settings} settings */
  const create = (settings) => {
    settings.onRuntimeInitialized = function () {
      for (const bundle of bundles) unpack(this.FS, bundle);
      const library = this.FS.readdir("/app/msgspec").find((name) => name.endsWith(".so"));
      this.loadDynamicLibrary(`/app/msgspec/${library}`, { global: false, nodelete: true }, {});
      layout = `${this.wasmTable.length} ${this._malloc(1)}`;
      // Pyodide notes here how much memory a snapshot needs, but does not make room for it.
      while (this.HEAP8.length < settings.INITIAL_MEMORY && this._malloc(1 << 20));
    };
    return createPyodideModule(settings);
  };
  // Pyodide can only fetch its runtime. A worker's own fetches go straight to the network, and it has no blob: URLs.
  const { fetch } = self;
  self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : stdlib);
  try {
    const loading = loadPyodide({
      createPyodideModule: create,
      indexURL: files.root,
      lockFileContents: await lock.text(),
      ...options,
    });
    /** Short of memory, it neither starts nor fails.
     * @type {Promise<never>} */
    const givingUp = new Promise((_, reject) => setTimeout(reject, PATIENCE, "Python did not start."));
    return { python: await Promise.race([loading, givingUp]), layout };
  } finally {
    self.fetch = fetch;
  }
}

/** @param {Pyodide} python */
const enterApp = (python) => /** @type {OpenPhone} */ (python.runPython(APP));

/** @param {Files} files */
export async function startPython(files) {
  // Snapshots are not yet a public part of Pyodide, so one that fails or does not fit is made again.
  try {
    const snapshot = await files.snapshot();
    if (snapshot) {
      const { python, layout } = await load(files, { _loadSnapshot: snapshot.arrayBuffer() });
      if (layout === snapshot.headers.get("Layout")) return enterApp(python);
    }
  } catch (error) {
    console.warn(error);
  }
  const { python, layout } = await load(files, { _makeSnapshot: true });
  python.runPython(IMPORTS);
  try {
    await files.keepSnapshot(new Response(python.makeMemorySnapshot(), { headers: { Layout: layout } }));
  } catch (error) {
    console.warn(error);
  }
  return enterApp(python);
}
