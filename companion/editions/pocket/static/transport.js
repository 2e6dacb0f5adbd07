// The pocket's transport: ask for the view, and again whenever the worker says that a post has been stored.
import { channel } from "./site.js";

const RETRY = 700;

/** @type {import("../../../../static/js/connection.js").Follow} */
export function follow(address, { onView, onConnection }) {
  let asked = 0;
  let isFirst = true;

  async function ask() {
    const asking = ++asked;
    const answer = await fetch(address).catch(() => null);
    const view = answer?.ok ? await answer.text() : null;
    if (asking !== asked) return;
    // The table has gone, and its page will say so.
    if (answer?.status === 404) return location.reload();
    if (view === null) setTimeout(ask, RETRY);
    else onView(view, isFirst);
    isFirst = view === null;
    onConnection(view !== null);
  }

  channel.addEventListener("message", ({ data }) => data.changed && ask());
  // A page that is out of sight may be frozen, and hear nothing.
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  ask();
}
