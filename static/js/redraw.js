// Fetching and redrawing with htmx, on a network that drops.
import { on } from "./dom.js";
import { readFields, writeFields } from "./fields.js";

const PATIENCE = 2500;

/** Redraws in place. What the reader has entered or scrolled to stays as it is, and so does the focus.
 * @param {Element} part @param {string} html */
export function morph(part, html) {
  const fields = readFields(part);
  htmx.swap({ text: html.replace(/ autofocus(?=\s*>)/g, ""), target: part, sourceElement: part, swap: "innerMorph" });
  writeFields(part, fields);
}

/** A `fetch` for htmx. Whether the request was lost or its answer was, it sends the same again.
 * @param {string} address @param {RequestInit} request */
export async function fetchUntilAnswered(address, request) {
  for (let patience = PATIENCE; ; ) {
    const attempt = new AbortController();
    setTimeout(() => attempt.abort(), patience);
    try {
      const answer = await fetch(address, { ...request, signal: attempt.signal });
      const isFromProxy = answer.status >= 502 && answer.status <= 504;
      if (!isFromProxy) return new Response(await answer.text(), answer);
    } catch {
      if (attempt.signal.aborted) patience *= 1.5;
    }
    await htmx.timeout(500);
  }
}

/** Hands over the answers to `source`'s own requests, and has those sent until they are answered.
 * @param {Element} source @param {(html: string, ctx: import("htmx.org").HtmxRequestCtx) => void} receive */
export function onAnswer(source, receive) {
  on("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.sourceElement === source) ctx.fetch = fetchUntilAnswered;
  });
  on("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (ctx.sourceElement !== source) return;
    event.preventDefault();
    receive(ctx.text ?? "", ctx);
  });
}
