// The running app. Requests take turns, and none is answered until what it changed is stored.

import { startPython } from "./python.js";

export class App {
  constructor(files, storage) {
    this.files = files;
    this.storage = storage;
    this.queue = Promise.resolve();
  }

  get isRunning() {
    return Boolean(this.phone);
  }

  inTurn(job) {
    const turn = this.queue.then(job).catch((error) => {
      // Python's state is now unknown, so the next request starts it afresh from what is stored.
      this.openPhone = this.phone = null;
      throw error;
    });
    this.queue = turn.catch(() => {});
    return turn;
  }

  start(languages) {
    return this.inTurn(async () => {
      if (!this.phone || languages !== this.device.languages) await this.open(languages);
    });
  }

  async open(languages) {
    const [openPhone, device, { files, revision }] = await Promise.all([
      this.openPhone ?? startPython(this.files),
      this.storage.device(languages),
      this.storage.load(),
    ]);
    this.phone?.close();
    const [answer, close] = openPhone(this.files.root, device.token, files);
    Object.assign(this, { openPhone, device, revision, phone: { answer, close } });
  }

  async answer(request) {
    const sent = new Uint8Array(await request.arrayBuffer());
    return this.inTurn(async () => {
      if (!this.phone) await this.open();
      const headers = [...request.headers].filter(([name]) => !/^accept-(language|encoding)$/.test(name));
      headers.push(["Accept-Language", this.device.languages]);
      const ask = (unstored) => this.phone.answer(request.method, request.url.split("#")[0], headers, sent, unstored);
      let answer = ask(false);
      try {
        if (answer[3].length) this.revision = await this.storage.save(answer[3], this.revision);
      } catch (error) {
        console.warn(error);
        await this.open();
        answer = ask(true);
      }
      return toResponse(request, ...answer);
    });
  }
}

function toResponse(request, status, pairs, body) {
  const headers = new Headers(pairs);
  if (headers.has("Location")) return Response.redirect(new URL(headers.get("Location"), request.url), status);
  return new Response(body.length ? body : null, { status, headers });
}
