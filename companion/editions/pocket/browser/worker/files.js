// The site's files. Each is checked as it arrives and cached under its checksum, so an update fetches only what changed.

/** By name. A path that ends in .bin is gzipped, whatever the host does.
 * @typedef {Record<string, { path: string, size: number, sha256: string }>} FileList */

/** @type {Record<string, string>} */
const TYPES = {
  json: "application/json",
  png: "image/png",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
};

/** @param {ArrayBuffer} bytes */
const hex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export class Files {
  /** @param {string} root @param {string} version @param {FileList} list */
  constructor(root, version, list) {
    this.root = root;
    this.list = list;
    this.snapshotKey = `${root}snapshot-${version}`;
  }

  /** Several sites may share an origin, as they do on GitHub Pages. */
  cache() {
    return caches.open(`kumakuku files ${this.root}`);
  }

  /** @param {string} name */
  key(name) {
    return this.root + this.list[name].sha256;
  }

  /** @param {string} name */
  async get(name) {
    return (await (await this.cache()).match(this.key(name))) ?? this.download(name, () => {});
  }

  /** @param {string} name @param {(bytes: number) => void} onBytes */
  async download(name, onBytes) {
    const { path, sha256 } = this.list[name];
    const answer = await fetch(this.root + path, { cache: "no-store" });
    if (!answer.ok || !answer.body) throw new Error(`${path}: ${answer.status}`);
    const reader = answer.body.getReader();
    const chunks = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      onBytes(part.value.length);
    }
    const fetched = new Blob(chunks);
    const checksum = hex(await crypto.subtle.digest("SHA-256", await fetched.arrayBuffer()));
    if (checksum !== sha256) throw new Error(`${path}: wrong checksum`);
    const plain = path.endsWith(".bin") ? fetched.stream().pipeThrough(new DecompressionStream("gzip")) : fetched;
    const headers = { "Content-Type": TYPES[name.replace(/.*\./, "")] ?? "application/octet-stream" };
    const file = new Response(await new Response(plain).arrayBuffer(), { headers });
    await (await this.cache()).put(this.key(name), file.clone());
    return file;
  }

  /** @param {(done: number, total: number) => void} onProgress */
  async downloadMissing(onProgress) {
    const cached = new Set((await (await this.cache()).keys()).map(({ url }) => url));
    const missing = Object.keys(this.list).filter((name) => !cached.has(this.key(name)));
    const total = missing.reduce((sum, name) => sum + this.list[name].size, 0);
    let done = 0;
    /** @param {number} bytes */
    const count = (bytes) => {
      done += bytes;
      onProgress(done, total);
    };
    await Promise.all(missing.map((name) => this.download(name, count)));
  }

  async snapshot() {
    return (await this.cache()).match(this.snapshotKey);
  }

  /** @param {Response} snapshot */
  async keepSnapshot(snapshot) {
    await (await this.cache()).put(this.snapshotKey, snapshot);
  }

  async dropOthers() {
    const cache = await this.cache();
    const ours = new Set(Object.keys(this.list).map((name) => this.key(name)));
    for (const request of await cache.keys()) if (!ours.has(request.url)) await cache.delete(request);
  }
}
