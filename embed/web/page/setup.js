// The fields Position and Moves. Together they spell the game on the board, until a person writes in
// them. The page then leaves that text alone until it has been set up.

import { find, setText } from "./dom.js";
import { LOOKS } from "./games.js";

/** @import { Match } from "./match.js" */

const form = find("setup", HTMLFormElement);
const positionField = find("position", HTMLTextAreaElement);
const movesField = find("typed-moves", HTMLInputElement);

export class SetupFields {
  /** @type {Set<{ value: string }>} Those that hold a person's text. */
  #written = new Set();
  /** Whether that text is a link's, and untouched. */
  #isOffered = false;

  constructor() {
    form.oninput = () => (this.#isOffered = false);
    movesField.oninput = () => this.#written.add(movesField);
    positionField.oninput = () => {
      this.#written.add(positionField);
      // The board's moves belong to the position that was there.
      if (!this.#written.has(movesField)) movesField.value = "";
    };
    positionField.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      form.requestSubmit();
    };
  }

  get position() {
    return positionField.value.trim();
  }

  get moves() {
    return movesField.value;
  }

  /** @param {Match} match */
  show({ game, start, played, position }) {
    const isBlank = [...this.#written].every(({ value }) => !value.trim());
    if (isBlank && !form.contains(document.activeElement)) this.release();
    if (!this.#written.has(positionField)) positionField.value = start.text;
    if (this.#written.size === 0) movesField.value = played.join(" ");
    positionField.placeholder = LOOKS[game].examples;
    setText("current", position.text);
  }

  /**
   * Gives the person the text of a link that could not be read, to mend.
   * @param {string} position
   * @param {string} moves
   */
  offer(position, moves) {
    [positionField.value, movesField.value] = [position, moves];
    this.#written = new Set([positionField, movesField]);
    this.#isOffered = true;
  }

  /** Takes back what was offered, when its link is left. */
  withdraw() {
    if (this.#isOffered) this.release();
  }

  /** Lets the page write in the fields again. */
  release() {
    this.#written.clear();
    this.#isOffered = false;
  }
}
