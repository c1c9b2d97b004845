// Keeps the game and the settings in the address, after its #, which no server sees.

/** Browsers refuse changes that come too fast. This is how long to wait then, in milliseconds. */
const RETRY = 1000;
let retry = 0;

export function readAddress() {
  clearTimeout(retry);
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {URLSearchParams} fields */
export const addressOf = (fields) => new URL(`#${fields}`, location.href).href;

/**
 * @param {URLSearchParams} fields
 * @param {boolean} isNewEntry Whether Back should return to the address that it replaces.
 */
export function writeAddress(fields, isNewEntry) {
  clearTimeout(retry);
  const address = addressOf(fields);
  if (address === location.href) return;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Some browsers refuse by throwing and some in silence, so the address is looked at again.
  }
  if (address !== location.href) retry = window.setTimeout(writeAddress, RETRY, fields, isNewEntry);
}

/**
 * Keeps text for as long as the tab lives, if the browser allows, and says whether it did.
 * @param {string} name
 * @param {string} text
 */
export function remember(name, text) {
  try {
    sessionStorage.removeItem(name);
    sessionStorage.setItem(name, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}
