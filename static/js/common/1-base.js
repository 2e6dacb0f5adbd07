// What the other scripts share.
const on = (name, handler, options) => document.addEventListener(name, handler, options);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

// The dialog opened last, which is all that a finger can reach.
const topDialog = () => all("dialog[open]").sort((a, b) => a.openedAt - b.openedAt).pop();

function openDialog(dialog) {
  if (dialog.open) return;
  dialog.openedAt = performance.now();
  dialog.showModal();
  dialog.querySelector(".stack").focus({ preventScroll: true });
}

// Kept for this tab, across its pages. A browser may refuse, and then the app merely forgets.
function remembered(key, value) {
  try {
    if (value === undefined) return JSON.parse(sessionStorage.getItem(key));
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

// What a reader has typed, ticked and unfolded, to be put back when the same thing is drawn again.
const Fields = (() => {
  const isBox = (field) => /checkbox|radio/.test(field.type);
  const fieldsIn = (part) => all("input:not([type=hidden], [type=file]), textarea, select, details", part);
  const keyOf = (field, n) => (field.name ? field.name + (isBox(field) ? `=${field.value}` : "") : field.id || n);
  const stateOf = (field) => (isBox(field) ? "checked" : field.matches("details") ? "open" : "value");
  const isAsSent = (field) => (isBox(field) ? field.checked === field.defaultChecked : field.matches("input, textarea") && field.value === field.defaultValue);

  function read(part) {
    const changed = {};
    fieldsIn(part).forEach((field, n) => isAsSent(field) || (changed[keyOf(field, n)] = field[stateOf(field)]));
    return changed;
  }

  function write(part, changed = {}) {
    fieldsIn(part).forEach((field, n) => {
      const kept = changed[keyOf(field, n)];
      if (kept !== undefined && kept !== field[stateOf(field)]) field[stateOf(field)] = kept;
    });
  }

  return { read, write };
})();
