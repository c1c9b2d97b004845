// A list of moves as people write it.

import { quoted } from "./text.js";

/** @import { GameName } from "./core.js" */

/** How a record may close: with a result, or in Reversi with the discs. */
const RESULT = /^(\*|[012]-0|0-[12]|1-1|1\/2-1\/2|½-½|0\.5-0\.5)$/;
const DISCS = /^\d+[-:]\d+$/;
const MOVE_NUMBER = /^\d*\.+$/;

/**
 * One move, in a game whose moves may be run together.
 * @param {GameName} game
 * @param {number} columns
 */
function movePattern(game, columns) {
  if (game === "connect4" && columns < 10) return /\d/g;
  return game === "reversi" ? /pass|pa|ps|[a-z]\d/gi : undefined;
}

/**
 * Where moves are numbers too, a number with a dot must be the next in a count, and have a move.
 * @param {string[]} words
 */
function checkMoveNumbers(words) {
  let last = MOVE_NUMBER.test(words[0] ?? "") ? parseInt(words[0] ?? "") - 1 : NaN;
  words.forEach((word, index) => {
    if (!/^\d+\.+$/.test(word)) return;
    const [number, next] = [parseInt(word), words[index + 1]];
    const isCounted = number === last + 1 || (number === last && word.endsWith(".."));
    if (!isCounted || next === undefined || /^\d+\./.test(next)) {
      throw new Error(`${quoted(word)} could be a move or the number of one`);
    }
    last = number;
  });
}

/**
 * The moves of a list, without its move numbers, comments and result.
 * @param {string} text
 * @param {GameName} game
 * @param {number} columns
 */
export function splitMoves(text, game, columns) {
  const list = text.replace(/\{[^{}]*\}/g, " ").trim();
  const spaced = list.replace(/^\[(.*)\]$/s, "$1").split(/[\s,]+/);
  const closing = spaced.at(-1) ?? "";
  if (RESULT.test(closing) || (game === "reversi" && DISCS.test(closing))) spaced.pop();
  const words = spaced.flatMap((word) => word.split(/(?<=^\d+\.+)(?!\.)/)).filter(Boolean);
  if (game === "connect4") checkMoveNumbers(words);
  const pattern = movePattern(game, columns);
  return words
    .filter((word) => !MOVE_NUMBER.test(word))
    .map((word) => word.replace(/(?<=\d)[!?]{1,2}$/, ""))
    .flatMap((word) => {
      const moves = pattern && word.match(pattern);
      return moves?.join("") === word ? moves : [word];
    })
    .map((word) => word.replace(/^p[as]$/i, "pass"));
}
