// The running app. Requests take turns, and none is answered until what it changed is stored.

import { startPython } from "./python.js";

/** @import { Files } from "./files.js" */
/** @import { Answer, Ask, OpenPhone } from "./python.js" */
/** @import { Storage } from "./storage.js" */
/** @typedef {{ ask: Ask, close: () => void, languages: string, revision: string | undefined }} Phone */

export class App {
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** @type {OpenPhone | null} */
  openPhone = null;
  /** @type {Phone | null} */
  phone = null;

  /** @param {Files} files @param {Storage} storage */
  constructor(files, storage) {
    this.files = files;
    this.storage = storage;
  }

  get isRunning() {
    return Boolean(this.phone);
  }

  /** @template T @param {() => Promise<T>} job */
  inTurn(job) {
    const turn = this.queue.then(job).catch((error) => {
      // Python's state is now unknown, so the next request starts it afresh from what is stored.
      this.openPhone = this.phone = null;
      throw error;
    });
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** @param {string} languages */
  start(languages) {
    return this.inTurn(async () => {
      if (languages !== this.phone?.languages) await this.open(languages);
    });
  }

  /** @param {string} [languages] */
  async open(languages) {
    const [openPhone, device, { files, revision }] = await Promise.all([
      this.openPhone ?? startPython(this.files),
      this.storage.device(languages),
      this.storage.load(),
    ]);
    this.phone?.close();
    const [ask, close] = openPhone(this.files.root, device.token, files);
    this.openPhone = openPhone;
    this.phone = { ask, close, languages: device.languages, revision };
    return this.phone;
  }

  /** @param {Request} request */
  async answer(request) {
    const sent = new Uint8Array(await request.arrayBuffer());
    const url = request.url.split("#")[0];
    return this.inTurn(async () => {
      const phone = this.phone ?? (await this.open());
      const headers = [...request.headers].filter(([name]) => !/^accept-(language|encoding)$/.test(name));
      headers.push(["Accept-Language", phone.languages]);
      let answer = phone.ask(request.method, url, headers, sent, false);
      try {
        if (answer[3].length) phone.revision = await this.storage.save(answer[3], phone.revision);
      } catch (error) {
        console.warn(error);
        answer = (await this.open()).ask(request.method, url, headers, sent, true);
      }
      return toResponse(request, answer);
    });
  }
}

/** @param {Request} request @param {Answer} answer */
function toResponse(request, [status, pairs, body]) {
  const headers = new Headers(pairs);
  const location = headers.get("Location");
  if (location) return Response.redirect(new URL(location, request.url), status);
  return new Response(body.length ? body : null, { status, headers });
}
