// The WebAssembly modules' interface, with types. src/ is the other side.

/** @typedef {"domineering" | "connect4" | "checkers" | "reversi"} GameName */
/** @typedef {0 | 1} Player */

/**
 * @typedef {object} Move
 * @property {string} name As the `plybound` command writes it.
 * @property {number[]} cells The cells that it covers or stops on, in order. A pass has none.
 */

/**
 * @typedef {object} Position
 * @property {string} text As the `plybound` command writes it.
 * @property {string} identity The cells and the mover, however the position was reached.
 * @property {string} cells A symbol a cell, by rows from the top left: `.` empty, `#` covered, `a`
 *   and `b` the players' pieces, `A` and `B` their kings.
 * @property {number} columns
 * @property {Player} mover
 * @property {number} [outcome] Once the game is over: -1, 0 or 1 if the mover has lost, drawn or won.
 * @property {number} [margin] The mover's, once a game of Reversi is over.
 * @property {Move[]} moves
 */

/**
 * @typedef {object} Report
 * @property {number} [proved] -1, 0 or 1 for a loss, a draw or a win for the player to move.
 * @property {number} [score] For the player to move; 100 is a man.
 * @property {number} [plies] The length of the game under best play.
 * @property {number} [margin] The mover's final margin under best play, once that is proved.
 * @property {number} [depth] Of the last finished iteration.
 * @property {number} nodes
 * @property {number} [tableBytes]
 * @property {Move[]} line The best move, and those expected after it.
 */

/** The level at which the engine looks only for the exact length or margin. */
export const EXACT = 0;
export const FULL_STRENGTH = 10;
/** @type {GameName[]} In the reader's order. */
export const GAMES = ["domineering", "connect4", "checkers", "reversi"];
export const MODULES = [
  ...GAMES,
  "domineering-wide",
  "domineering-widest",
  "connect4-any",
  "reader",
];

const MOST_U32 = 2 ** 32 - 1;
const INPUT_BYTES = 64 << 10;
/** Reading positions takes an open search, and this is enough for any. */
const MEMORY_FOR_RULES = 256 << 10;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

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

/** One instance of a module. */
class Instance {
  #exports;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#exports = new WebAssembly.Instance(module).exports;
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  call(name, ...numbers) {
    return /** @type {(...numbers: number[]) => number} */ (this.#exports[name])(...numbers);
  }

  /**
   * Calls an export, and returns its answer or throws its refusal.
   * @param {string} name
   * @param {number[]} numbers
   */
  ask(name, ...numbers) {
    const accepted = this.call(name, ...numbers);
    const answer = decoder.decode(this.#bytes(this.call("output"), this.call("output_length")));
    if (!accepted) throw new Error(answer);
    return answer;
  }

  /**
   * Puts text in the input, and returns where it ends.
   * @param {string} text
   */
  put(text, offset = 0) {
    const room = this.#bytes(this.call("input") + offset, INPUT_BYTES - offset);
    const { read, written } = encoder.encodeInto(text, room);
    if (read < text.length) throw new RangeError(`the text is longer than ${INPUT_BYTES} bytes`);
    return offset + written;
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  #bytes(address, length) {
    const memory = /** @type {WebAssembly.Memory} */ (this.#exports.memory);
    return new Uint8Array(memory.buffer, address, length);
  }
}

/** A search, which keeps its table as it is moved about a game. */
export class Core {
  #instance;
  #open;
  /** @type {string[]} */
  #played = [];
  #keepsHistory = true;

  /**
   * @param {WebAssembly.Module} module
   * @param {string} start
   * @param {number} memory In bytes.
   * @param {boolean} solves Whether it is the solver, and not the engine.
   */
  constructor(module, start, memory, solves) {
    checkWhole({ memory }, MOST_U32);
    const instance = (this.#instance = new Instance(module));
    this.#open = () => instance.ask("open", instance.put(start), memory, Number(solves));
    this.#open();
  }

  /** Goes back to the start with an empty table. */
  forget() {
    this.#open();
    this.#played = [];
    this.#instance.ask("history", Number(this.#keepsHistory));
  }

  /**
   * Says whether the engine avoids earlier positions while it is ahead. A change goes back to
   * the start, with the table kept.
   * @param {boolean} keeps
   */
  keepHistory(keeps) {
    if (keeps === this.#keepsHistory) return;
    this.goTo([]);
    this.#keepsHistory = keeps;
    this.#instance.ask("history", Number(keeps));
  }

  /** @param {string} name In its usual spelling. */
  play(name) {
    this.#instance.ask("play", this.#instance.put(name));
    this.#played.push(name);
  }

  /**
   * Goes to the position that some moves reach from the start.
   * @param {string[]} names
   */
  goTo(names) {
    let shared = 0;
    while (shared < names.length && names[shared] === this.#played[shared]) shared++;
    while (this.#played.length > shared && this.#instance.call("undo")) this.#played.pop();
    // It is further back than the module remembers.
    if (this.#played.length > shared) this.forget();
    for (const name of names.slice(this.#played.length)) this.play(name);
  }

  /** @param {{ level?: number, seed?: number, nodes?: number }} options `nodes` is the budget. */
  restart({ level = FULL_STRENGTH, seed = 0, nodes = 0 }) {
    checkWhole({ level }, MOST_U32);
    checkWhole({ seed, nodes }, Number.MAX_SAFE_INTEGER);
    this.#instance.ask("restart", level, seed, nodes);
  }

  /**
   * Does a slice of the search, and says whether there is more to do.
   * @param {number} visits
   */
  step(visits) {
    checkWhole({ visits }, MOST_U32);
    return this.#instance.call("step", visits) !== 0;
  }

  /** As a position's, and far cheaper to get. */
  identity() {
    return this.#instance.ask("identity");
  }

  /** @returns {Position} */
  position() {
    const position = JSON.parse(this.#instance.ask("position"));
    return { ...position, cells: position.identity.slice(0, -1) };
  }

  /**
   * @param {number} plies The most moves of the line to give.
   * @returns {Report}
   */
  report(plies = 1) {
    checkWhole({ plies }, MOST_U32);
    return JSON.parse(this.#instance.ask("report", plies));
  }
}

/**
 * The fastest module that holds a position.
 * @param {GameName} game
 * @param {string} start In its usual spelling.
 */
function moduleFor(game, start) {
  const [size, rows, columns] = start.match(/^(\d+)x(\d+)/) ?? [];
  if (game === "connect4" && size) return "connect4-any";
  const squares = size ? Number(rows) * Number(columns) : start.replace(/[^.#]/g, "").length;
  if (game !== "domineering" || squares <= 64) return game;
  return squares <= 128 ? "domineering-wide" : "domineering-widest";
}

/** All of the modules, compiled. */
export class Library {
  #modules;
  #reader;

  /** @param {(file: string) => Promise<BufferSource>} read */
  static async load(read) {
    const compiled = MODULES.map(async (name) => {
      return /** @type {const} */ ([name, await WebAssembly.compile(await read(`${name}.wasm`))]);
    });
    return new Library(new Map(await Promise.all(compiled)));
  }

  /** @param {Map<string, WebAssembly.Module>} modules */
  constructor(modules) {
    this.#modules = modules;
    this.#reader = new Instance(this.#module("reader"));
  }

  /**
   * The usual spelling of a position as a person typed it, or of a move that they typed there.
   * @param {GameName} game
   * @param {string} position
   * @param {string} [move]
   */
  spell(game, position, move = "") {
    const end = this.#reader.put(position);
    return this.#reader.ask("spell", GAMES.indexOf(game), end, this.#reader.put(move, end));
  }

  /**
   * A search with an empty table.
   * @param {GameName} game
   * @param {string} start In its usual spelling.
   */
  open(game, start, memory = MEMORY_FOR_RULES, solves = false) {
    return new Core(this.#module(moduleFor(game, start)), start, memory, solves);
  }

  /** @param {string} name */
  #module(name) {
    const module = this.#modules.get(name);
    if (!module) throw new Error("there is no such game");
    return module;
  }
}
