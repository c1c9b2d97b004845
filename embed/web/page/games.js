// What differs between the games on the page: words, pieces and what a click means.

import { counted } from "./text.js";

/** @import { GameName, Move, Position } from "./core.js" */
/** @import { Match } from "./match.js" */

/**
 * @typedef {object} Piece
 * @property {number[]} cells Those that it stands on: two for a domino.
 * @property {number} [owner] Missing for a square that was covered from the start.
 * @property {boolean} [king]
 * @property {boolean} [winning]
 */

/**
 * @typedef {object} Look
 * @property {string} title
 * @property {string} noun What a piece is called.
 * @property {string[]} players What the first and the second player are called.
 * @property {string} start The usual first position.
 * @property {string[]} boards The first positions to choose from, if there is a choice.
 * @property {string} examples Of a position.
 * @property {(match: Match) => string} rules
 * @property {(position: Position) => string} [score]
 * @property {(cell: number, position: Position) => string} cellName Empty if it is never played on.
 * @property {(match: Match) => Piece[]} pieces
 * @property {(position: Position, cell: number) => string} refusal Why no move starts on a cell.
 * @property {(position: Position, cell: number) => Move | undefined} [moveAt] The move that one
 *   click on a cell makes. Without it, a move is entered by clicking along its path.
 */

/**
 * @param {Position} position
 * @returns {Piece[]}
 */
function piecesOf({ cells }) {
  return [...cells].flatMap((symbol, cell) => {
    const owner = "ab".indexOf(symbol.toLowerCase());
    return owner < 0 ? [] : [{ cells: [cell], owner, king: "AB".includes(symbol) }];
  });
}

/**
 * Whether a disc is one of four in a row.
 * @param {Position} position
 * @param {number} cell
 */
function isInFour({ cells, columns }, cell) {
  /** @type {(down: number, right: number) => number} */
  const run = (down, right) => {
    let length = 0;
    for (let steps = 1; steps === length + 1; steps++) {
      const column = (cell % columns) + steps * right;
      const next = cells[cell + steps * (down * columns + right)];
      if (column >= 0 && column < columns && next === cells[cell]) length++;
    }
    return length;
  };
  /** @type {(down: number, right: number) => boolean} */
  const four = (down, right) => run(down, right) + run(-down, -right) >= 3;
  return four(0, 1) || four(1, 0) || four(1, 1) || four(1, -1);
}

/** @param {number} index */
const letter = (index) => String.fromCharCode(97 + (index % 26));

/** @type {Look["cellName"]} */
function lettersAndNumber(cell, { columns }) {
  const column = cell % columns;
  const prefix = column < 26 ? "" : letter(Math.floor(column / 26) - 1);
  return `${prefix}${letter(column)}${Math.floor(cell / columns) + 1}`;
}

/** @param {number} cell */
const squareNumber = (cell) => ((cell + (cell >> 3)) % 2 === 1 ? `${(cell >> 1) + 1}` : "");

/**
 * The names of some checkers squares, as a choice.
 * @param {(number | undefined)[]} cells
 */
export const eitherSquare = (cells) =>
  [...new Set(cells.map((cell) => Number(squareNumber(cell ?? 0))))]
    .sort((one, other) => one - other)
    .join(" or ");

/** @param {Position} position */
export const mustCapture = ({ moves }) => moves.some(({ name }) => name.includes("x"));

/** @type {Record<GameName, Look>} */
export const LOOKS = {
  domineering: {
    title: "Domineering",
    noun: "domino",
    players: ["Left", "Right"],
    start: "8x8",
    boards: ["5x5", "6x6", "7x7", "8x8"],
    examples: "6x7 R, or .#../.#../.... L",
    rules: (match) =>
      `${match.does(0, "place")} upright dominoes and ${match.does(1, "place").replace("You", "you")} ` +
      "flat ones. Whoever has no room left loses.",
    cellName: lettersAndNumber,
    pieces: ({ start, turns }) => [
      ...[...start.cells].flatMap((symbol, cell) => (symbol === "#" ? [{ cells: [cell] }] : [])),
      ...turns.map(({ before, move }) => ({ cells: move.cells, owner: before.mover })),
    ],
    refusal: ({ cells, mover }, cell) =>
      cells[cell] === "#"
        ? "That square is covered."
        : `There is no room there for ${mover === 0 ? "an upright" : "a flat"} domino.`,
    moveAt: ({ moves }, cell) =>
      moves.find(({ cells }) => cells[0] === cell) ?? moves.find(({ cells }) => cells[1] === cell),
  },
  connect4: {
    title: "Connect Four",
    noun: "disc",
    players: ["Orange", "Blue"],
    start: "start",
    boards: [],
    examples: "The columns played, 4453 or 6x5 3342; or a diagram of X, O and .",
    rules: () => "Drop a disc into a column. Four in a row wins: across, down or on a slant.",
    cellName: (cell, { cells, columns }) =>
      `column ${(cell % columns) + 1}, row ${cells.length / columns - Math.floor(cell / columns)}`,
    pieces: ({ position }) =>
      piecesOf(position).map((piece) => ({
        ...piece,
        winning: piece.cells.some((cell) => isInFour(position, cell)),
      })),
    refusal: () => "That column is full.",
    moveAt: ({ moves, columns }, cell) =>
      moves.find(({ name }) => name === `${(cell % columns) + 1}`),
  },
  checkers: {
    title: "Checkers",
    noun: "man",
    players: ["Black", "White"],
    start: "start",
    boards: [],
    examples: "FEN: W:WK15,K18:B3,8",
    rules: () =>
      "Drag a piece, or pick it and each square that it lands on. Captures are compulsory.",
    cellName: squareNumber,
    pieces: ({ position }) => piecesOf(position),
    refusal: (position, cell) => {
      const choice = eitherSquare(position.moves.map(({ cells }) => cells[0]));
      if (mustCapture(position)) return `A capture is compulsory. Move the piece on ${choice}.`;
      const isOwn = position.cells[cell]?.toLowerCase() === "ab"[position.mover];
      return `${isOwn ? "That piece is blocked. " : ""}Move the piece on ${choice}.`;
    },
  },
  reversi: {
    title: "Reversi",
    noun: "disc",
    players: ["Black", "White"],
    start: "8x8",
    boards: ["4x4", "6x6", "8x8"],
    examples: "f5d6c3, the squares (X, O, -) and the mover, or a game in PGN or GGF",
    rules: () => "Enclose discs to turn them. Most discs wins, and gets any empty squares.",
    score: (position) => {
      const discs = piecesOf(position);
      const black = discs.filter(({ owner }) => owner === 0).length;
      const empty = position.margin ? position.cells.length - discs.length : 0;
      const bonus = empty > 0 ? ` The winner also gets ${counted(empty, "empty square")}.` : "";
      return `Black has ${black}, and White ${discs.length - black}.${bonus}`;
    },
    cellName: lettersAndNumber,
    pieces: ({ position }) => piecesOf(position),
    refusal: ({ cells }, cell) =>
      cells[cell] === "." ? "A disc there would turn nothing over." : "That square is taken.",
    moveAt: ({ moves }, cell) => moves.find(({ cells }) => cells[0] === cell),
  },
};
