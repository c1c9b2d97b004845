// The board: a grid of cells for the pointer, the keyboard and screen readers, and a layer of
// pieces for the eye.

import { SIDES, fill, find, make, prefersStillness, setVariables } from "./dom.js";
import { followDrags } from "./drag.js";
import { LOOKS, eitherSquare, mustCapture } from "./games.js";

/** @import { Move } from "./core.js" */
/** @import { Piece } from "./games.js" */
/** @import { Match } from "./match.js" */
/** @import { Scene } from "./scene.js" */

export class Board {
  #frame = find("board", HTMLElement);
  #grid = find("cells", HTMLElement);
  #pieces = find("pieces", HTMLElement);
  #marks = find("marks", HTMLElement);
  #verdicts = find("verdicts", HTMLElement);
  /** @type {Scene | undefined} The labels and the hint are its, and the board keeps no copy. */
  #scene;
  /** @type {number | undefined} The cell that was clicked last. */
  #clicked;
  /** @type {HTMLElement[]} By cell. */
  #cells = [];
  /** @type {number[]} The part of a path that has been clicked so far. */
  #path = [];
  /** @type {number | undefined} The cell under the pointer, or under the keyboard's focus. */
  #pointed;
  #match;
  #look;
  #listener;

  /**
   * @param {Match} match
   * @param {{ play(move: Move): void, explain(text: string): void }} listener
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
    followDrags(this.#grid, {
      lift: (cell) => this.#lift(cell),
      drop: (cell) => this.#drop(cell),
    });
    this.#setTabStop(match.game === "checkers" ? this.#turned(42) : Math.floor((columns - 1) / 2));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} animate Whether the last move has just been made.
   */
  draw(scene, animate) {
    // A move that the person has taken along its path is not shown again.
    const isShown = this.#path.length > 0;
    this.#path = [];
    this.#scene = scene;
    this.#drawPieces(animate && !isShown && !prefersStillness());
    this.#drawCells();
  }

  /** Shows what is now proved of the legal moves, and which is suggested. */
  annotate() {
    /** @type {string[]} */
    const used = [];
    const labels = this.#scene?.labels.filter(({ move }) => move.cells.length > 0) ?? [];
    const elements = labels.map(({ move, kind, short }) => {
      const { x, y, prefix } = this.#placeLabel(move);
      const below = used.filter((place) => place === `${x} ${y}`).length;
      used.push(`${x} ${y}`);
      return make(`label ${kind}`, { x, y, below }, prefix + short);
    });
    if (fill(this.#verdicts, elements)) this.#drawCells();
    else this.#drawMarks();
  }

  /**
   * A checkers move is labelled at the end of its last hop that no other move makes. If it has none,
   * it shares its last square, and its label says where it comes from.
   * @param {Move} move
   */
  #placeLabel(move) {
    if (this.#look.moveAt) return { ...this.#place(move.cells[0] ?? 0), prefix: "" };
    const hopsOf = (/** @type {Move} */ { cells }) =>
      cells.slice(1).map((cell, index) => `${cells[index]} ${cell}`);
    const rivals = this.#match.position.moves.filter(({ name }) => name !== move.name);
    const theirs = rivals.flatMap(hopsOf);
    const hop = hopsOf(move).findLastIndex((its) => !theirs.includes(its));
    if (hop < 0) {
      const endsOf = (/** @type {Move} */ { cells }) => `${cells[0]} ${cells.at(-1)}`;
      const name = rivals.map(endsOf).includes(endsOf(move)) ? move.name : parseInt(move.name);
      return { ...this.#place(move.cells.at(-1) ?? 0), prefix: `${name}: ` };
    }
    const [from, to] = [this.#place(move.cells[hop] ?? 0), this.#place(move.cells[hop + 1] ?? 0)];
    const [x, y] = [to.x + 0.4 * Math.sign(from.x - to.x), to.y + 0.4 * Math.sign(from.y - to.y)];
    return { x, y, prefix: "" };
  }

  /** The pieces, with the one that is being moved as far along its path as it has come. */
  #standing() {
    const [from, to] = [this.#path[0], this.#path.at(-1) ?? 0];
    const jumped = this.#path.slice(1).map((cell, index) => (cell + (this.#path[index] ?? 0)) / 2);
    return this.#look.pieces(this.#match).map((piece) => ({
      ...piece,
      cells: piece.cells[0] === from ? [to] : piece.cells,
      held: piece.cells[0] === from,
      jumped: jumped.includes(piece.cells[0] ?? -1),
    }));
  }

  #drawPieces(moving = false) {
    const { move: last, before } = this.#match.turns.at(-1) ?? {};
    const elements = this.#standing().map((piece) => {
      const element = this.#makePiece(piece);
      element.classList.toggle("held", piece.held);
      element.classList.toggle("jumped", piece.jumped);
      const wasOpponents = before?.cells[piece.cells[0] ?? 0] === "ba"[piece.owner ?? 0];
      if (moving && wasOpponents) element.animate({ scale: ["0 1", "1 1"] }, 260);
      if (last && piece.cells.at(-1) === last.cells.at(-1)) {
        element.classList.add("last");
        if (moving) this.#animate(element, last);
      }
      return element;
    });
    this.#pieces.replaceChildren(...elements);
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
    element.dataset.name = this.#look.cellName(cell, this.#match.position);
    element.onclick = ({ detail }) => {
      // The second half of a double click would play another move, or put the piece down again.
      if (detail < 2 || cell !== this.#clicked) this.#choose(cell);
      this.#clicked = cell;
    };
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
    const side = owner === undefined ? "covered" : SIDES[owner];
    const element = make(`piece ${side}`, { ...first, ...span });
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

  /** @param {Piece | undefined} piece */
  #describe(piece) {
    if (piece?.owner === undefined) return piece ? "covered" : "empty";
    const name = this.#match.nameOf(piece.owner);
    return `${name === "You" ? "your" : `${name}'s`} ${piece.king ? "king" : this.#look.noun}`;
  }

  #drawCells() {
    const pieces = this.#standing();
    const byPath = !this.#look.moveAt;
    const labels = byPath ? [] : (this.#scene?.labels ?? []);
    this.#cells.forEach((element, cell) => {
      const piece = pieces.find(({ cells }) => cells.includes(cell));
      const move = this.#moveThrough(cell);
      const next = this.#path.length > 0 ? "move here" : "can move";
      const action = move && (byPath ? next : `play ${move.name}`);
      const verdict = labels.find((label) => label.move.name === move?.name)?.long;
      const label = [element.dataset.name, this.#describe(piece), action, verdict]
        .filter(Boolean)
        .join(", ");
      element.ariaLabel = element.dataset.name ? label : "light square";
      element.ariaSelected = byPath ? String(this.#path.includes(cell)) : null;
      element.classList.toggle("taken", piece !== undefined);
      element.classList.toggle("open", move !== undefined);
      element.classList.toggle("target", move !== undefined && this.#path.length > 0);
    });
    this.#drawMarks();
  }

  /** Outlines of the move that a click would make and of the move suggested. */
  #drawMarks() {
    const pointed = this.#pointed === undefined ? undefined : this.#moveThrough(this.#pointed);
    const hint = this.#scene?.hint;
    const path = (!this.#look.moveAt && hint?.cells) || [];
    this.#cells.forEach((element, cell) => element.classList.toggle("hinted", path.includes(cell)));
    const marks = Object.entries({ preview: pointed, hint }).flatMap(([kind, move]) => {
      if (!move || !this.#look.moveAt) return [];
      const element = this.#makePiece({ cells: move.cells, owner: this.#match.position.mover });
      element.classList.add(kind);
      return [element];
    });
    fill(this.#marks, marks);
  }

  /** @param {number | undefined} cell */
  #point(cell) {
    this.#pointed = cell;
    this.#drawMarks();
  }

  /** @param {number} cell */
  #choose(cell) {
    const { position, isHumansTurn, isHeldUp, result } = this.#match;
    // The note already says how to go on.
    if (isHeldUp) return;
    if (!isHumansTurn)
      return this.#listener.explain(result ? "The game is over." : "It is not your move.");
    if (!this.#look.moveAt) return this.#extendPath(cell);
    const move = this.#moveThrough(cell);
    if (move) this.#listener.play(move);
    else this.#listener.explain(this.#look.refusal(position, cell));
  }

  /** @param {number} cell */
  #extendPath(cell) {
    const { position } = this.#match;
    const ending = this.#continuations().filter(({ cells }) => cells.at(-1) === cell);
    const step = this.#moveThrough(cell);
    // A jump's last square is enough, if only one way leads there.
    const leap = ending.length === 1 && this.#path.length > 0 && cell !== this.#path.at(-1);
    const move = step ? step.cells.length === this.#path.length + 1 && step : leap && ending[0];
    if (move) return this.#listener.play(move);

    const isMovable = position.moves.some(({ cells }) => cells[0] === cell);
    const isOwn = position.cells[cell]?.toLowerCase() === "ab"[position.mover];
    let refusal = "";
    if (step) this.#path.push(cell);
    else if (cell === this.#path[0]) this.#path = [];
    else if (isMovable) this.#path = [cell];
    else if (this.#path.length === 0 || isOwn) {
      this.#path = [];
      refusal = this.#look.refusal(position, cell);
    } else if (cell !== this.#path.at(-1)) {
      refusal = mustCapture(position) ? "A capture is compulsory. " : "It cannot go there. ";
    }
    const choice = eitherSquare(this.#continuations().map(({ cells }) => cells[this.#path.length]));
    const verb = this.#path.length > 1 ? "Jump on" : "Move";
    this.#listener.explain(refusal + (this.#path.length > 0 ? `${verb} to ${choice}.` : ""));
    this.#drawPath();
  }

  #drawPath() {
    this.#drawPieces();
    this.#drawCells();
  }

  /**
   * Picks up the piece on a cell to be dragged, if it can move.
   * @param {number} cell
   */
  #lift(cell) {
    if (this.#look.moveAt || !this.#cells[cell]?.matches(".taken")) return undefined;
    if (cell !== this.#path.at(-1)) this.#choose(cell);
    const held = this.#pieces.querySelector(".held");
    return cell === this.#path.at(-1) && held instanceof HTMLElement ? held : undefined;
  }

  /** @param {number | undefined} cell */
  #drop(cell) {
    if (this.#path.length === 0) return;
    if (cell === undefined || cell === this.#path.at(-1)) this.#drawPath();
    else this.#choose(cell);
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
      Enter: () => event.repeat || this.#choose(cell),
      " ": () => event.repeat || this.#choose(cell),
      Escape: () => {
        this.#path = [];
        this.#listener.explain("");
        this.#drawPath();
      },
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
