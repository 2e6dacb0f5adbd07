/** @type {<Name extends keyof DocumentEventMap>(name: Name,
 *   handler: (event: DocumentEventMap[Name] & { target: HTMLElement }) => unknown, capture?: boolean) => void} */
export const on = (name, handler, capture) =>
  document.addEventListener(name, /** @type {EventListener} */ (handler), capture);

/** @type {(name: keyof DocumentEventMap, detail?: unknown) => unknown} */
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));

/** @template {Element} [Kind=HTMLElement] @param {string} selector @param {ParentNode} within @returns {Kind[]} */
export function all(selector, within = document) {
  return /** @type {Kind[]} */ ([...within.querySelectorAll(selector)]);
}

/** An element that the page must have.
 * @template {Element} [Kind=HTMLElement] @param {string} selector @param {ParentNode} within @returns {Kind} */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {Kind} */ (found);
}

/** @type {HTMLDialogElement[]} */
let dialogs = [];

/** The dialog opened last, which is all that a finger can reach. */
export const topDialog = () => dialogs.filter((dialog) => dialog.open && dialog.isConnected).pop();

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  if (dialog.open) return;
  dialogs = [...dialogs.filter((other) => other.open && other.isConnected), dialog];
  dialog.showModal();
  one(".stack", dialog).focus({ preventScroll: true });
}
