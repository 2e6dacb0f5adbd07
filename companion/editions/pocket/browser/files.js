// The site's files. Each is checked as it arrives and kept under its checksum, so an update fetches only what changed.

const TYPES = { html: "text/html; charset=utf-8", js: "text/javascript", json: "application/json", png: "image/png", txt: "text/plain; charset=utf-8", wasm: "application/wasm" };

const hex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export class Files {
  // `list` gives each name's path, size and SHA-256. A path that ends in .bin is gzipped, whatever the host does.
  constructor(root, version, list) {
    this.root = root;
    this.list = list;
    // Several sites may share an origin, as they do on GitHub Pages.
    this.cache = () => caches.open(`kumakuku files ${root}`);
    this.key = (name) => root + list[name].sha256;
    this.snapshotKey = `${root}snapshot-${version}`;
  }

  async get(name, onBytes = () => {}) {
    const cache = await this.cache();
    const kept = await cache.match(this.key(name));
    if (kept) onBytes(this.list[name].size);
    else await cache.put(this.key(name), await this.download(name, onBytes));
    return kept ?? cache.match(this.key(name));
  }

  async download(name, onBytes) {
    const { path, sha256 } = this.list[name];
    const answer = await fetch(this.root + path, { cache: "no-store" });
    if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
    const reader = answer.body.getReader();
    const chunks = [];
    for (let part; !(part = await reader.read()).done; onBytes(part.value.length)) chunks.push(part.value);
    let content = await new Blob(chunks).arrayBuffer();
    if (hex(await crypto.subtle.digest("SHA-256", content)) !== sha256) throw new Error(`${path}: wrong checksum`);
    if (path.endsWith(".bin")) {
      content = await new Response(new Response(content).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    }
    return new Response(content, { headers: { "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" } });
  }

  async getAll(onProgress) {
    const total = Object.values(this.list).reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    await Promise.all(Object.keys(this.list).map((name) => this.get(name, (bytes) => onProgress((done += bytes), total))));
  }

  async snapshot() {
    return (await this.cache()).match(this.snapshotKey);
  }

  async keepSnapshot(snapshot) {
    await (await this.cache()).put(this.snapshotKey, snapshot);
  }

  async dropOthers() {
    const cache = await this.cache();
    const ours = new Set(Object.keys(this.list).map(this.key));
    for (const request of await cache.keys()) if (!ours.has(request.url)) await cache.delete(request);
  }
}
