// Notices about what the person has just done. Each is brought into sight, and lasts until the next change.

import { find, setText } from "./dom.js";

/**
 * @param {"fault" | "message"} id At the top of the page, or under the form for positions.
 * @param {string} text
 * @param {boolean} isFault
 */
function show(id, text, isFault) {
  dismissNotices();
  const notice = find(id, HTMLElement);
  notice.classList.toggle("fault", isFault);
  notice.textContent = text;
  notice.scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
export const tell = (text) => show("message", text, false);

/**
 * @param {"fault" | "message"} id
 * @param {string} text
 */
export const warn = (id, text) => show(id, text, true);

/** A move of plybound's mends no fault, and may come before one has been read. */
export function dismissNotices({ keepsFaults = false } = {}) {
  for (const id of ["fault", "message"]) {
    if (!keepsFaults || !find(id, HTMLElement).matches(".fault")) setText(id, "");
  }
}
