// The list of moves, and the buttons that step through it.

import { SIDES, enable, find, onPress } from "./dom.js";

/** @import { Match } from "./match.js" */

const list = find("moves", HTMLElement);

/**
 * @param {() => Match} current
 * @param {(at: number) => void} goTo
 */
export function followRecord(current, goTo) {
  onPress("first", () => goTo(0));
  onPress("previous", () => goTo(current().at - 1));
  onPress("next", () => goTo(current().at + 1));
  onPress("last", () => goTo(current().record.length));
  list.onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) goTo(Number(target.value));
  };
  document.addEventListener("keydown", (event) => {
    const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
    const hasOwnArrows =
      event.target instanceof Element && event.target.closest("#cells, input, textarea");
    if (!id || hasOwnArrows || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    find(id, HTMLElement).click();
  });
}

/** @param {Match} match */
export function drawRecord({ record, at }) {
  const buttons = record.map(({ before, move }, index) => {
    const button = document.createElement("button");
    button.className = `chip ${SIDES[before.mover]}`;
    button.classList.toggle("later", index >= at);
    button.textContent = move.name;
    button.value = String(index + 1);
    button.ariaCurrent = String(index + 1 === at);
    // The keyboard steps with the arrows, so that a long game is not a long way to tab.
    button.tabIndex = -1;
    return button;
  });
  list.replaceChildren(...buttons);
  const shown = buttons[at - 1];
  list.scrollLeft = shown ? shown.offsetLeft - (list.clientWidth - shown.offsetWidth) / 2 : 0;
  for (const id of ["first", "previous"]) enable(id, at > 0);
  for (const id of ["next", "last"]) enable(id, at < record.length);
}
