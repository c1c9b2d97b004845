// The WebAssembly module's interface, with types. src/lib.rs is the other side.

/** @typedef {"domineering" | "connect4" | "checkers" | "reversi"} GameName */
/** @typedef {-1 | 0 | 1} Verdict A loss, a draw or a win for the player to move. */
/** @typedef {0 | 1} Player */

/**
 * @typedef {object} Move
 * @property {string} name As the `plybound` command writes it.
 * @property {number[]} cells The cells that it covers or stops on, in order. A pass has none.
 */

/**
 * @typedef {object} Position
 * @property {string} cells A symbol a cell, by rows from the top left: `.` empty, `#` covered, `a`
 *   and `b` the players' pieces, `A` and `B` their kings.
 * @property {number} columns
 * @property {Player} mover
 * @property {Verdict} [outcome] Present once the game is over.
 * @property {number} [margin] The mover's, once a game of Reversi is over.
 * @property {Move[]} moves
 */

/**
 * @typedef {object} Report
 * @property {Verdict} [proved]
 * @property {number} [score] For the player to move; 100 is a man.
 * @property {number} [plies] The length of the game under best play.
 * @property {number} [margin] The mover's final margin under best play, once that is proved.
 * @property {number} [depth] Of the last finished iteration.
 * @property {number} nodes
 * @property {number} tableBytes
 * @property {Move[]} line The best move, and between iterations those expected after it.
 */

/**
 * @typedef {object} Search
 * @property {GameName} game
 * @property {number} side Of a Domineering board.
 * @property {number[]} played Each move from the start, as its place among the legal moves.
 * @property {number} memory In bytes.
 * @property {number} level From 1 to 10, or `SOLVER`.
 * @property {number} [seed]
 * @property {number} [nodes] The budget.
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(game: number, side: number, memory: number, level: number, seed: number,
 *   nodes: number) => number} open
 * @property {(index: number) => number} play
 * @property {(visits: number) => number} step
 * @property {() => number} position
 * @property {() => number} report
 */

/** The level that asks for a proof and nothing else. */
export const SOLVER = 0;
export const FULL_STRENGTH = 10;

const GAMES = ["domineering", "connect4", "checkers", "reversi"];
const MOST_U32 = 2 ** 32 - 1;
/** By the module's code, from 1. */
const REFUSALS = [
  "no search is open",
  "there is no such game",
  "the board must have from 1 to 64 squares",
  "levels run from 1 to 10",
  "that is too little memory for this game",
  "the browser cannot supply that much memory",
  "there is no such move",
];

/** @param {number} code */
function check(code) {
  if (code !== 0) throw new Error(REFUSALS[code - 1]);
}

/**
 * WebAssembly would wrap a number that does not fit, or round it, and say nothing.
 * @param {Record<string, number>} numbers By name.
 * @param {number} most
 */
function checkWhole(numbers, most) {
  for (const [name, value] of Object.entries(numbers)) {
    if (!Number.isInteger(value) || value < 0 || value > most) {
      throw new RangeError(`${name} must be a whole number from 0 to ${most}, not ${value}`);
    }
  }
}

/** One instance of the module, which holds one search at a time. */
export class Core {
  #exports;

  /** @param {WebAssembly.Module} module */
  static async load(module) {
    return new Core(await WebAssembly.instantiate(module));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /**
   * Ends the last search and starts another, with an empty table.
   * @param {Search} search
   */
  open({ game, side, played, memory, level, seed = 0, nodes = 0 }) {
    checkWhole({ side, memory, level }, MOST_U32);
    checkWhole({ seed, nodes }, Number.MAX_SAFE_INTEGER);
    for (const move of played) checkWhole({ move }, MOST_U32);
    check(this.#exports.open(GAMES.indexOf(game), side, memory, level, seed, nodes));
    for (const index of played) check(this.#exports.play(index));
  }

  /**
   * Does a slice of the search, and says whether there is more to do.
   * @param {number} visits
   */
  step(visits) {
    checkWhole({ visits }, MOST_U32);
    return this.#exports.step(visits) !== 0;
  }

  /** @returns {Position} */
  position() {
    return this.#read(this.#exports.position());
  }

  /** @returns {Report} */
  report() {
    return this.#read(this.#exports.report());
  }

  /** @param {number} address */
  #read(address) {
    if (address === 0) throw new Error(REFUSALS[0]);
    const bytes = new Uint8Array(this.#exports.memory.buffer, address);
    return JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  }
}
