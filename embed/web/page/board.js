// The board: a grid of cells for the pointer, the keyboard and screen readers, and a layer of
// pieces for the eye.

import { find, make, prefersStillness, setVariables } from "./dom.js";
import { LOOKS } from "./games.js";

/** @import { Move } from "./core.js" */
/** @import { Piece } from "./games.js" */
/** @import { Match } from "./match.js" */

export class Board {
  #frame = find("board", HTMLElement);
  #grid = find("cells", HTMLElement);
  #pieces = find("pieces", HTMLElement);
  #marks = find("marks", HTMLElement);
  /** @type {HTMLElement[]} By cell. */
  #cells = [];
  /** @type {number[]} The part of a path that has been clicked so far. */
  #path = [];
  /** @type {number | undefined} The cell under the pointer, or under the keyboard's focus. */
  #pointed;
  /** @type {Move | undefined} */
  #hint;
  #match;
  #look;
  #listener;

  /**
   * @param {Match} match
   * @param {{ play(move: Move): void, say(text: string): void }} listener
   */
  constructor(match, listener) {
    this.#match = match;
    this.#look = LOOKS[match.game];
    this.#listener = listener;
    const { cells, columns } = match.position;
    this.#frame.dataset.game = match.game;
    setVariables(this.#frame, { columns, rows: cells.length / columns });
    this.#grid.ariaLabel = `${this.#look.title} board`;

    const rows = Array.from({ length: cells.length / columns }, () => make("row"));
    for (const row of rows) row.role = "row";
    for (let place = 0; place < cells.length; place++) {
      rows[Math.floor(place / columns)]?.append(this.#makeCell(this.#turned(place)));
    }
    this.#grid.replaceChildren(...rows);
    this.#setTabStop(match.game === "checkers" ? this.#turned(42) : Math.floor((columns - 1) / 2));
  }

  /** @param {{ animate?: boolean }} [options] Whether the last move has just been made. */
  draw({ animate = false } = {}) {
    this.#path = [];
    this.#hint = undefined;
    const last = this.#match.turns.at(-1)?.move;
    const before = this.#match.turns.at(-1)?.before.cells;
    const moving = animate && !prefersStillness();
    const elements = this.#look.pieces(this.#match).map((piece) => {
      const element = this.#makePiece(piece);
      const wasOpponents = before?.[piece.cells[0] ?? 0] === "ba"[piece.owner];
      if (moving && wasOpponents) element.animate({ scale: ["0 1", "1 1"] }, 260);
      if (last && piece.cells.at(-1) === last.cells.at(-1)) {
        element.classList.add("last");
        if (moving) this.#animate(element, last);
      }
      return element;
    });
    this.#pieces.replaceChildren(...elements);
    this.#drawCells();
  }

  /** @param {Move | undefined} move */
  suggest(move) {
    this.#hint = move;
    this.#drawCells();
  }

  /**
   * A cell's place on the screen, and the other way round. Checkers has the person's side nearest.
   * @param {number} cell
   */
  #turned(cell) {
    return this.#match.game === "checkers" && this.#match.human === 0 ? 63 - cell : cell;
  }

  /** @param {number} cell */
  #place(cell) {
    const { columns } = this.#match.position;
    return { x: this.#turned(cell) % columns, y: Math.floor(this.#turned(cell) / columns) };
  }

  /** @param {number} cell */
  #makeCell(cell) {
    const element = make("cell");
    element.role = "gridcell";
    element.dataset.cell = String(cell);
    element.dataset.name = this.#look.cellName(cell, this.#match.position.columns);
    element.onclick = () => this.#choose(cell);
    element.onkeydown = (event) => this.#press(event, cell);
    element.onpointerenter = (event) =>
      this.#point(event.pointerType === "touch" ? undefined : cell);
    element.onpointerleave = element.onblur = () => this.#point(undefined);
    element.onfocus = () => {
      this.#setTabStop(cell);
      if (element.matches(":focus-visible")) this.#point(cell);
    };
    return (this.#cells[cell] = element);
  }

  /** @param {number} stop */
  #setTabStop(stop) {
    this.#cells.forEach((element, cell) => (element.tabIndex = cell === stop ? 0 : -1));
  }

  /** @param {Piece} piece */
  #makePiece({ cells, owner, king, winning }) {
    const [first, last] = [this.#place(cells[0] ?? 0), this.#place(cells.at(-1) ?? 0)];
    const span = { width: last.x - first.x + 1, height: last.y - first.y + 1 };
    const element = make(`piece ${owner === this.#match.human ? "yours" : "theirs"}`, {
      ...first,
      ...span,
    });
    element.classList.toggle("king", king === true);
    element.classList.toggle("winning", winning === true);
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {Move} move
   */
  #animate(element, { cells }) {
    const end = this.#place(cells.at(-1) ?? 0);
    /** @param {{ x: number, y: number }} from */
    const at = ({ x, y }) => ({ translate: `${(x - end.x) * 100}% ${(y - end.y) * 100}%` });
    if (this.#match.game === "domineering" || this.#match.game === "reversi") {
      element.animate({ scale: [1.15, 1], opacity: [0, 1] }, { duration: 180, easing: "ease-out" });
    } else if (this.#match.game === "connect4") {
      const timing = { duration: 130 * Math.sqrt(end.y + 1), easing: "ease-in" };
      element.animate([at({ x: end.x, y: -1 }), at(end)], timing);
    } else {
      const stops = cells.map((cell) => ({ ...at(this.#place(cell)), easing: "ease-in-out" }));
      element.animate(stops, 220 * (cells.length - 1));
    }
  }

  /** The legal moves that go on from the path clicked so far. */
  #continuations() {
    const moves = this.#match.isHumansTurn ? this.#match.position.moves : [];
    return moves.filter(({ cells }) => this.#path.every((cell, index) => cells[index] === cell));
  }

  /**
   * The move that a click on a cell makes, or takes a step further.
   * @param {number} cell
   */
  #moveThrough(cell) {
    if (!this.#match.isHumansTurn) return undefined;
    if (this.#look.moveAt) return this.#look.moveAt(this.#match.position, cell);
    return this.#continuations().find(({ cells }) => cells[this.#path.length] === cell);
  }

  #drawCells() {
    const { human } = this.#match;
    const pieces = this.#look.pieces(this.#match);
    const byPath = !this.#look.moveAt;
    this.#cells.forEach((element, cell) => {
      const piece = pieces.find(({ cells }) => cells.includes(cell));
      const move = this.#moveThrough(cell);
      const noun = piece?.king ? "king" : this.#look.noun;
      const content = piece ? `${piece.owner === human ? "your" : "plybound's"} ${noun}` : "empty";
      const action = byPath
        ? this.#path.length > 0
          ? "move here"
          : "can move"
        : `play ${move?.name}`;
      const label = `${element.dataset.name}, ${content}${move ? `, ${action}` : ""}`;
      element.ariaLabel = element.dataset.name ? label : "light square";
      element.ariaSelected = byPath ? String(this.#path.includes(cell)) : null;
      element.classList.toggle("taken", piece !== undefined);
      element.classList.toggle("open", move !== undefined);
      element.classList.toggle("target", move !== undefined && this.#path.length > 0);
      element.classList.toggle("hinted", byPath && this.#hint?.cells.includes(cell) === true);
    });
    this.#drawMarks();
  }

  /** Outlines of the move that a click would make and of the move suggested. */
  #drawMarks() {
    const pointed = this.#pointed === undefined ? undefined : this.#moveThrough(this.#pointed);
    const marks = Object.entries({ preview: pointed, hint: this.#hint }).flatMap(([kind, move]) => {
      if (!move || !this.#look.moveAt) return [];
      const element = this.#makePiece({ cells: move.cells, owner: this.#match.human });
      element.classList.add(kind);
      return [element];
    });
    this.#marks.replaceChildren(...marks);
  }

  /** @param {number | undefined} cell */
  #point(cell) {
    this.#pointed = cell;
    this.#drawMarks();
  }

  /** @param {number} cell */
  #choose(cell) {
    if (!this.#match.isHumansTurn) return;
    // A click off the path gives it up, and may pick another piece.
    if (!this.#moveThrough(cell) && this.#path.length > 0) {
      const dropped = this.#path[0] === cell;
      this.#path = [];
      if (dropped) return this.#drawCells();
    }
    const move = this.#moveThrough(cell);
    if (move && (this.#look.moveAt || this.#path.push(cell) === move.cells.length)) {
      return this.#listener.play(move);
    }
    this.#drawCells();
    const next = this.#continuations().map(
      ({ cells }) => this.#cells[cells[this.#path.length] ?? 0],
    );
    const choices = [...new Set(next.map((element) => element?.dataset.name))].join(" or ");
    if (move) this.#listener.say(`Move to ${choices}.`);
    else
      this.#listener.say(this.#look.moveAt ? "You cannot play there." : `You can move ${choices}.`);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} cell
   */
  #press(event, cell) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { columns } = this.#match.position;
    const { x, y } = this.#place(cell);
    /** @type {(column: number, row: number) => void} */
    const go = (column, row) => {
      if (column >= 0 && column < columns)
        this.#cells[this.#turned(row * columns + column)]?.focus();
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => go(x - 1, y),
      ArrowRight: () => go(x + 1, y),
      ArrowUp: () => go(x, y - 1),
      ArrowDown: () => go(x, y + 1),
      Home: () => go(0, y),
      End: () => go(columns - 1, y),
      Enter: () => this.#choose(cell),
      " ": () => this.#choose(cell),
      Escape: () => {
        this.#path = [];
        this.#drawCells();
      },
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
