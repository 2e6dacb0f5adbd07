// The family's data in IndexedDB: a few files, each as numbered blocks. A change is stored whole or not at all.

/** @typedef {[file: string, number: number, bytes: Uint8Array]} Block */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  /** @type {IDBDatabase | null} */
  database = null;

  /** @param {string} root */
  constructor(root) {
    this.name = `kumakuku ${root}`;
  }

  connect() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => {
      for (const store of ["blocks", "notes"]) request.result.createObjectStore(store);
    };
    return result(request);
  }

  /** Resolves once the transaction is on the disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(blocks: IDBObjectStore, notes: IDBObjectStore) => Promise<T>} work */
  async transact(mode, work) {
    const begin = async () => {
      this.database ??= await this.connect();
      return this.database.transaction(["blocks", "notes"], mode, { durability: "strict" });
    };
    // Browsers close a connection that has been in the background.
    const transaction = await begin().catch(() => {
      this.database = null;
      return begin();
    });
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was abandoned."));
    });
    const working = work(transaction.objectStore("blocks"), transaction.objectStore("notes"));
    working.catch(() => transaction.error || transaction.abort()).catch(() => {});
    return (await Promise.all([working, finished]))[0];
  }

  async load() {
    const [keys, blocks, revision] = await this.transact("readonly", (blocks, notes) =>
      Promise.all([result(blocks.getAllKeys()), result(blocks.getAll()), result(notes.get("revision"))]),
    );
    const names = /** @type {[string, number][]} */ (keys).map(([name]) => name);
    /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
    const files = new Map();
    for (const name of new Set(names)) {
      const parts = blocks.filter((_, i) => names[i] === name);
      const file = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
      let start = 0;
      for (const part of parts) {
        file.set(part, start);
        start += part.length;
      }
      files.set(name, file);
    }
    return { files, revision };
  }

  /** Changes to what was loaded as `revision`. On top of anything else, they would make a damaged database.
   * @param {Block[]} changes @param {string | undefined} revision */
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

  /** What a server keeps in a cookie or reads from a header: the token for posts, and the browser's languages.
   * @param {string} [languages] @returns {Promise<{ token: string, languages: string }>} */
  async device(languages) {
    const stored = await this.transact("readonly", (_, notes) => result(notes.get("device")));
    const device = {
      token: stored?.token ?? crypto.randomUUID(),
      languages: languages ?? stored?.languages ?? navigator.languages.join(),
    };
    if (device.languages !== stored?.languages) {
      // With storage full, the app must still open, if only to make a backup.
      await this.transact("readwrite", async (_, notes) => void notes.put(device, "device")).catch(console.warn);
    }
    return device;
  }
}
