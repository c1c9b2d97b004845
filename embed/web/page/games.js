// What differs between the games on the page: words, pieces and what a click means.

/** @import { GameName, Move, Position } from "./core.js" */
/** @import { Match } from "./match.js" */

/**
 * @typedef {object} Piece
 * @property {number[]} cells Those that it stands on: two for a domino.
 * @property {number} owner
 * @property {boolean} [king]
 * @property {boolean} [winning]
 */

/**
 * @typedef {object} Look
 * @property {string} title
 * @property {string} noun What a piece is called.
 * @property {(match: Match) => string} rules
 * @property {(cell: number, columns: number) => string} cellName Empty if it is never played on.
 * @property {(match: Match) => Piece[]} pieces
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

/** @type {Look["cellName"]} */
const letterAndNumber = (cell, columns) =>
  "abcdefgh".charAt(cell % columns) + (Math.floor(cell / columns) + 1);

/** @type {Record<GameName, Look>} */
export const LOOKS = {
  domineering: {
    title: "Domineering",
    noun: "domino",
    rules: ({ human }) =>
      `You place ${human === 0 ? "upright" : "flat"} dominoes and plybound ` +
      `${human === 0 ? "flat" : "upright"} ones. Whoever has no room left loses.`,
    cellName: letterAndNumber,
    pieces: ({ turns }) =>
      turns.map(({ before, move }) => ({ cells: move.cells, owner: before.mover })),
    moveAt: ({ moves }, cell) =>
      moves.find(({ cells }) => cells[0] === cell) ?? moves.find(({ cells }) => cells[1] === cell),
  },
  connect4: {
    title: "Connect Four",
    noun: "disc",
    rules: () => "Drop a disc into a column. Four in a row wins: across, down or on a slant.",
    cellName: (cell, columns) =>
      `column ${(cell % columns) + 1}, row ${6 - Math.floor(cell / columns)}`,
    pieces: ({ position }) =>
      piecesOf(position).map((piece) => ({
        ...piece,
        winning: piece.cells.some((cell) => isInFour(position, cell)),
      })),
    moveAt: ({ moves, columns }, cell) =>
      moves.find(({ name }) => name === `${(cell % columns) + 1}`),
  },
  checkers: {
    title: "Checkers",
    noun: "man",
    rules: () => "Pick a piece, then each square that it lands on. Captures are compulsory.",
    cellName: (cell) => ((cell + (cell >> 3)) % 2 === 1 ? `${(cell >> 1) + 1}` : ""),
    pieces: ({ position }) => piecesOf(position),
  },
  reversi: {
    title: "Reversi",
    noun: "disc",
    rules: ({ position, human }) => {
      const discs = piecesOf(position);
      const yours = discs.filter(({ owner }) => owner === human).length;
      return (
        "Close a line of plybound's discs to turn them over. Most discs wins. " +
        `You have ${yours}, and plybound ${discs.length - yours}.`
      );
    },
    cellName: letterAndNumber,
    pieces: ({ position }) => piecesOf(position),
    moveAt: ({ moves }, cell) => moves.find(({ cells }) => cells[0] === cell),
  },
};
