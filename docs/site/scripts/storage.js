/** What the site remembers between visits. It all stays in the browser's local storage. */

export const root = new URL(document.documentElement.dataset.root || ".", location.href);

// Sites under one host share their storage, so each key starts with this site's path.
const prefix = `hogcourse:${root.pathname}:`;

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(prefix + key);
  } catch {
    return null;
  }
}

/**
 * Store a value, or with `null` forget it.
 * @param {string} key
 * @param {string | null} value
 * @returns {boolean} False if the browser's storage is full or switched off.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, value);
    return true;
  } catch {
    return false;
  }
}
