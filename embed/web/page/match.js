// One game between a person and plybound: its moves so far, and how it stands.

/** @import { Core, GameName, Move, Player, Position } from "./core.js" */

/**
 * @typedef {object} Turn
 * @property {Position} before
 * @property {Move} move
 */

/** Reading a position takes an open search, and this is enough for any. */
const LEAST_MEMORY = 64 << 10;
const RESULTS = {
  won: "You win",
  lost: "plybound wins",
  drawn: "A draw",
  repeated: "A draw by repetition",
};

/** @param {Move} move */
const isPass = ({ cells }) => cells.length === 0;

export class Match {
  /** @type {Turn[]} */
  turns = [];
  /** Chooses the errors that the lower levels make. */
  seed = Math.floor(Math.random() * 2 ** 31);
  #core;

  /**
   * @param {Core} core For this match alone: it cannot hold a search as well.
   * @param {GameName} game
   * @param {number} side
   * @param {Player} human
   */
  constructor(core, game, side, human) {
    this.#core = core;
    this.game = game;
    this.side = side;
    this.human = human;
    this.position = this.#read();
  }

  /** The moves as the module takes them. */
  get played() {
    return this.turns.map(({ before, move }) => before.moves.indexOf(move));
  }

  /**
   * How the game ended, if it has. The rules let checkers go on for ever, so the page calls a draw
   * when a position stands for the third time.
   * @returns {"won" | "lost" | "drawn" | "repeated" | undefined} For the person.
   */
  get result() {
    const { outcome, mover, cells } = this.position;
    if (outcome === 0) return "drawn";
    if (outcome !== undefined) return outcome > 0 === (mover === this.human) ? "won" : "lost";
    const same = this.turns.filter(
      ({ before }) => before.cells === cells && before.mover === mover,
    );
    return same.length >= 2 ? "repeated" : undefined;
  }

  /** The page plays a pass for the person, who has no choice. */
  get humanMustPass() {
    return this.position.mover === this.human && this.position.moves.some(isPass);
  }

  get isHumansTurn() {
    return !this.result && this.position.mover === this.human && !this.humanMustPass;
  }

  get status() {
    if (this.result) return RESULTS[this.result];
    if (this.humanMustPass) return "You must pass";
    return this.isHumansTurn ? "Your move" : "plybound is thinking";
  }

  get canUndo() {
    return this.#lastHumanTurn() >= 0;
  }

  /** @param {string} name Of a legal move. */
  play(name) {
    const move = this.position.moves.find((legal) => legal.name === name);
    if (!move) throw new Error(`${name} is not a legal move`);
    this.turns.push({ before: this.position, move });
    this.position = this.#read();
  }

  /** Takes back the person's last move, and any reply to it. */
  undo() {
    if (!this.canUndo) return;
    this.turns.length = this.#lastHumanTurn();
    this.position = this.#read();
  }

  #lastHumanTurn() {
    return this.turns.findLastIndex(
      ({ before, move }) => before.mover === this.human && !isPass(move),
    );
  }

  #read() {
    const { game, side, played } = this;
    this.#core.open({ game, side, played, memory: LEAST_MEMORY, level: 1 });
    return this.#core.position();
  }
}
