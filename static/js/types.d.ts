// What the browser's own types lack. Only tsc reads this.
import type { Htmx } from "htmx.org";

declare module "htmx.org" {
  interface HtmxRequestCtx {
    fetch?: (address: string, request: RequestInit) => Promise<Response>;
  }
}

declare global {
  /** From static/vendor/. It runs after the modules, so they use it from DOMContentLoaded on. */
  const htmx: Htmx;

  interface DocumentEventMap {
    /** A new view is about to be drawn, or has been. */
    "live:before": Event;
    "live:after": Event;
    /** A live page has been redrawn. */
    "live:page": Event;
    /** Back or Forward has moved within the page, from the step in `detail`. */
    "step:moved": CustomEvent<import("./steps.js").Step>;
    /** The page is being left, or has come back whole from the browser's memory. */
    "step:leaving": Event;
    "step:returned": Event;
  }
}
