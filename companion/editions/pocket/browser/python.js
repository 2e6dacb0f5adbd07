// Starting Python from the kept files.
//
// Most of a start is importing, which is the same every time. So the first start keeps a snapshot of the memory at that
// point, before any of the family's data is opened, and later ones go on from there.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const PATIENCE = 120_000;

const IMPORTS = `
import gc, sys
gc.disable()  # Nearly all that a start makes is kept, so collecting would be time lost.
sys.dont_write_bytecode = True
sys.path.insert(0, "/app")
from companion.editions.pocket import quick_start
quick_start.install("/app/prepared")
quick_start.import_everything("/app/prepared")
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

// A bundle is the length of its index, the index of names and sizes as JSON, and then the files end to end.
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

async function load(files, options) {
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "lock.json", "libraries", "app"];
  const [wasm, stdlib, lock, ...packed] = await Promise.all(names.map((name) => files.get(name)));
  const bundles = await Promise.all(packed.map((bundle) => bundle.arrayBuffer()));
  let layout;
  // A snapshot holds addresses in msgspec's shared library. Loaded before Python runs, it lands in the same place each time.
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
  // Pyodide fetches its runtime, and a worker's own fetches go straight to the network.
  const { fetch } = self;
  self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : stdlib);
  try {
    const loading = loadPyodide({ createPyodideModule: create, indexURL: files.root, lockFileContents: await lock.text(), ...options });
    // Short of memory, it neither starts nor fails.
    const python = await Promise.race([loading, new Promise((_, reject) => setTimeout(reject, PATIENCE, "Python did not start."))]);
    return { python, layout };
  } finally {
    self.fetch = fetch;
  }
}

// Resolves to a function that opens the app on the stored files, and gives its `answer` and `close`.
export async function startPython(files) {
  // Snapshots are not yet a public part of Pyodide, so one that fails or does not fit is made again.
  try {
    const snapshot = await files.snapshot();
    const loaded = snapshot && (await load(files, { _loadSnapshot: snapshot.arrayBuffer() }));
    if (loaded && loaded.layout === snapshot.headers.get("Layout")) return loaded.python.runPython(APP);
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
  return python.runPython(APP);
}
