// The family's data in IndexedDB: a few files, each as numbered blocks. A change is stored whole or not at all.

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  constructor(root) {
    this.name = `kumakuku ${root}`;
  }

  connect() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => ["blocks", "notes"].forEach((store) => request.result.createObjectStore(store));
    return result(request);
  }

  // Resolves once the transaction is on the disk.
  async transact(mode, work) {
    const begin = async () => {
      this.database ??= await this.connect();
      return this.database.transaction(["blocks", "notes"], mode, { durability: "strict" });
    };
    // Browsers close a connection that has been in the background.
    const transaction = await begin().catch(() => ((this.database = null), begin()));
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was abandoned."));
    });
    const working = work(transaction.objectStore("blocks"), transaction.objectStore("notes"));
    working.catch(() => transaction.error || transaction.abort()).catch(() => {});
    return (await Promise.all([working, finished]))[0];
  }

  // A Map of each file's name to its bytes.
  async load() {
    const [keys, blocks, revision] = await this.transact("readonly", (blocks, notes) =>
      Promise.all([blocks.getAllKeys(), blocks.getAll(), notes.get("revision")].map(result)),
    );
    const files = new Map();
    for (const name of new Set(keys.map(([name]) => name))) {
      const parts = blocks.filter((_, i) => keys[i][0] === name);
      const file = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
      parts.reduce((start, part) => (file.set(part, start), start + part.length), 0);
      files.set(name, file);
    }
    return { files, revision };
  }

  // Changes to what was loaded as `revision`. On top of anything else, they would make a damaged database.
  save(changes, revision) {
    return this.transact("readwrite", async (blocks, notes) => {
      if ((await result(notes.get("revision"))) !== revision) throw new Error("The stored data has changed.");
      for (const [name, number, bytes] of changes) {
        if (bytes.length) blocks.put(bytes, [name, number]);
        else blocks.delete([name, number]);
      }
      const next = crypto.randomUUID();
      notes.put(next, "revision");
      return next;
    });
  }

  // What a server keeps in a cookie or reads from a header: the token for posts, and the browser's languages.
  async device(languages) {
    const kept = await this.transact("readonly", (_, notes) => result(notes.get("device")));
    const device = { token: kept?.token ?? crypto.randomUUID(), languages: languages ?? kept?.languages ?? navigator.languages.join() };
    if (device.languages !== kept?.languages) {
      // With storage full, the app must still open, if only to make a backup.
      await this.transact("readwrite", async (_, notes) => void notes.put(device, "device")).catch(console.warn);
    }
    return device;
  }
}
