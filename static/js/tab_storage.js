// Kept for this tab, across its pages. A browser may refuse, and then the app merely forgets.

/** @param {string} key */
export function load(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {}
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}
