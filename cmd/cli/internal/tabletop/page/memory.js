// What the browser remembers: for good in localStorage, and for one tab in sessionStorage. None of it is secret, and the
// page works without it.

/** @param {"localStorage" | "sessionStorage"} where @param {string} key */
export function recall(where, key) {
  try {
    return JSON.parse(window[where].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {"localStorage" | "sessionStorage"} where @param {string} key @param {unknown} value */
export function remember(where, key, value) {
  try {
    window[where].setItem(key, JSON.stringify(value));
  } catch {
    // It is full, or the browser allows none.
  }
}
