// One game: where it started, its moves, and which of its positions is on the board.

import { LOOKS } from "./games.js";
import { causeOf, quoted } from "./text.js";
import { splitMoves } from "./transcript.js";

/** @import { GameName, Library, Move, Player, Position } from "./core.js" */

/**
 * @typedef {object} Turn
 * @property {Position} before
 * @property {Move} move
 * @property {Position} after
 */

const MOST_MOVES = 10_000;

/** @param {Move} move */
const isPass = ({ cells }) => cells.length === 0;

export class Match {
  /** @type {Turn[]} All of them, those after the position on the board included. */
  record = [];
  /** How many of them lead to the position on the board. */
  at = 0;
  /** Whether the person plays both sides. */
  analysing = false;
  humanStarts = true;
  /** Chooses the errors that the lower levels make, and among equal moves. */
  seed = 1 + Math.floor(Math.random() * 2 ** 31);
  #library;
  #rules;

  /**
   * @param {Library} library
   * @param {GameName} game
   * @param {string} start In any spelling.
   */
  constructor(library, game, start = LOOKS[game].start) {
    this.#library = library;
    this.#rules = library.open(game, library.spell(game, start));
    this.game = game;
    this.start = this.#rules.position();
  }

  /** The turns that lead to the position on the board. */
  get turns() {
    return this.record.slice(0, this.at);
  }

  get played() {
    return this.turns.map(({ move }) => move.name);
  }

  get position() {
    return this.record[this.at - 1]?.after ?? this.start;
  }

  get isAtTheEnd() {
    return this.at === this.record.length;
  }

  /** @returns {Player} The person's side when they play against plybound. */
  get human() {
    return (this.start.mover === 0) === this.humanStarts ? 0 : 1;
  }

  /** @param {Position} position */
  timesBefore({ identity }) {
    return this.turns.filter(({ before }) => before.identity === identity).length;
  }

  /**
   * How the game ended, if it has. The rules let checkers go on for ever, so the page calls a draw
   * when a position stands for the third time. An analysis is of the position alone, and goes on.
   * @returns {{ winner?: number, repeated?: boolean } | undefined}
   */
  get result() {
    const { outcome, mover } = this.position;
    if (outcome === 0) return {};
    if (outcome !== undefined) return { winner: outcome > 0 ? mover : 1 - mover };
    return !this.analysing && this.timesBefore(this.position) >= 2 ? { repeated: true } : undefined;
  }

  /** Whether play waits because the board shows an earlier position, in which the person has no move. */
  get isHeldUp() {
    return !this.result && !this.isHumansTurn && !this.isAtTheEnd;
  }

  /** The page plays a pass for either side, since there is no choice. */
  get mustPass() {
    return this.position.moves.some(isPass);
  }

  get isHumansTurn() {
    return !this.result && !this.mustPass && (this.analysing || this.position.mover === this.human);
  }

  /** @param {number} player */
  nameOf(player) {
    if (this.analysing) return LOOKS[this.game].players[player] ?? "";
    return player === this.human ? "You" : "plybound";
  }

  /**
   * A player and a verb that agrees with them.
   * @param {number} player
   * @param {string} verb
   */
  does(player, verb) {
    const name = this.nameOf(player);
    return `${name} ${verb}${name === "You" ? "" : "s"}`;
  }

  get status() {
    const { result, position } = this;
    if (result?.winner !== undefined) return this.does(result.winner, "win");
    if (result) return result.repeated ? "A draw by repetition" : "A draw";
    if (this.isHeldUp) return "Looking back";
    const name = this.nameOf(position.mover);
    if (this.mustPass) return `${name} must pass`;
    return name === "You" ? "Your move" : `${name} to move`;
  }

  /** Where Undo goes: to before the person's last move. -1 if they have made none. */
  get lastChoice() {
    return this.turns.findLastIndex(
      ({ before, move }) => (this.analysing || before.mover === this.human) && !isPass(move),
    );
  }

  /** The passes that the page has played since the person's last move. */
  get passes() {
    return this.turns.slice(this.lastChoice + 1).filter(({ move }) => isPass(move));
  }

  /**
   * The turn that a legal move would make.
   * @param {string} name
   * @returns {Turn}
   */
  turnBy(name) {
    const move = this.position.moves.find((legal) => legal.name === name);
    if (!move) throw new Error(`${name} is not a legal move`);
    this.#rules.goTo([...this.played, name]);
    return { before: this.position, move, after: this.#rules.position() };
  }

  /**
   * Plays a move in place of those that followed. In analysis, the recorded move only steps on.
   * @param {string} name
   */
  play(name) {
    if (!this.analysing || this.record[this.at]?.move.name !== name) {
      this.record.splice(this.at, Infinity, this.turnBy(name));
    }
    this.at += 1;
  }

  /** Makes the position on the board the last, so that no later move passes to another player. */
  dropLaterMoves() {
    this.record.length = this.at;
  }

  /**
   * Plays moves as a person typed them, as far as the first bad one.
   * @param {string} text
   */
  playAll(text) {
    const moves = splitMoves(text, this.game, this.start.columns);
    if (moves.length > MOST_MOVES) throw new Error(`there are more than ${MOST_MOVES} moves`);
    moves.forEach((word, index) => {
      // Transcripts seldom show passes.
      if (this.mustPass && !/^p/i.test(word)) this.play("pass");
      try {
        if (this.position.outcome !== undefined) throw new Error("comes after the game has ended");
        this.play(this.#library.spell(this.game, this.position.text, word));
      } catch (cause) {
        throw new Error(`move ${index + 1}, ${quoted(word)}, ${causeOf(cause)}`, { cause });
      }
    });
  }
}
