// The search for one move.

import { FULL_STRENGTH } from "./core.js";
import { Work } from "./searches.js";

/** @import { Core, GameName, Report } from "./core.js" */
/** @import { Match } from "./match.js" */
/** @import { Searches } from "./searches.js" */

/**
 * @typedef {object} Stage A finished iteration, or the search to the end of the game.
 * @property {number} [depth] Missing for the latter.
 * @property {number} nodes
 * @property {boolean} proved
 */

/**
 * @typedef {object} Outlook What a search makes of a position, and what that has cost.
 * @property {Report} report
 * @property {number} elapsed
 * @property {number} frames
 * @property {Stage[]} [stages]
 */

/**
 * The part of the time that the engine has at full strength. Unless it finds a proof, the rest goes
 * to the solver, which proves far sooner but has no opinion until it does.
 * @type {Record<GameName, (time: number) => number>}
 */
const ENGINE_TIME = {
  domineering: (time) => Math.min(time / 5, 600),
  connect4: (time) => Math.min(time / 2, 3000),
  checkers: () => Infinity,
  reversi: () => Infinity,
};
/** The engine's milliseconds before the solver looks for the move that keeps a known win or draw. */
const GLANCE = 50;
/** How far past its time it may go to find that move. */
const GRACE = 600;

export class Thought extends Work {
  /** @type {Stage[]} */
  #iterations = [];
  /** @type {Report | undefined} */
  #deepened;
  /** @type {Report | undefined} */
  #solved;
  #searches;

  /**
   * @param {Searches} searches
   * @param {Match} match
   * @param {number} level
   * @param {number} time In milliseconds. It may be changed as the search goes on.
   */
  constructor(searches, match, level, time) {
    super();
    this.#searches = searches;
    this.position = match.position;
    this.isFullStrength = level === FULL_STRENGTH;
    this.time = time;
    // The engine plays out any win that its table holds, which a weak level is not meant to see.
    if (!this.isFullStrength) searches.engine.forget();
    searches.engine.keepHistory(true);
    searches.engine.goTo(match.played);
    searches.engine.restart({ level, seed: match.seed });
    const solver = this.isFullStrength ? searches.solver : undefined;
    solver?.goTo(match.played);
    this.steps = this.#think(solver, ENGINE_TIME[match.game]);
  }

  /** The move to play, once something has been searched. */
  get move() {
    const finding = this.isFullStrength ? this.#searches.findings.of(this.position) : undefined;
    // Every move loses a lost game, and the engine's is the hardest to answer.
    const name = finding && (finding.proved >= 0 || finding.isBest) ? finding.move : undefined;
    const isSearched = this.finished || this.report.depth !== undefined;
    const proving = this.position.moves.find((move) => move.name === name);
    return proving ?? (isSearched ? this.report.line[0] : undefined);
  }

  /**
   * What this search says of the position after a move, if that is the one it chose.
   * @param {string} name
   * @returns {Outlook | undefined}
   */
  after(name) {
    const { score, line, ...rest } = this.report;
    if (!this.isFullStrength || line[0]?.name !== name) return undefined;
    const report = { ...rest, score: score && -score, line: line.slice(1) };
    return { report, stages: this.stages, elapsed: this.elapsed, frames: this.frames };
  }

  /** @returns {Stage[]} */
  get stages() {
    const { nodes, proved } = this.#solved ?? {};
    const solving = nodes === undefined ? [] : [{ nodes, proved: proved !== undefined }];
    const isShown = (/** @type {Stage} */ stage) => stage.depth !== undefined || !this.#solved;
    return [...this.#iterations.filter(isShown), ...solving];
  }

  /**
   * @param {Core | undefined} solver
   * @param {(time: number) => number} engineTime
   */
  *#think(solver, engineTime) {
    for (let deepening = true; ; yield) {
      const finding = this.#searches.findings.of(this.position);
      const lacksMove = solver && finding && finding.proved >= 0 && !finding.move;
      if (this.move && this.elapsed >= this.time + (lacksMove ? GRACE : 0)) return;
      const turn = lacksMove ? GLANCE : this.isFullStrength ? engineTime(this.time) : Infinity;
      if (deepening && (this.elapsed < turn || !this.move)) deepening = this.#deepen();
      else if (solver && (lacksMove || !finding)) solver = this.#solve(solver) ? solver : undefined;
      else return;
    }
  }

  #deepen() {
    const known = this.#deepened;
    const { running, report } = this.#searches.step(this.#searches.engine, this.position, known);
    const proved = report.proved !== undefined;
    const isDeeper = report.depth !== known?.depth;
    if (isDeeper || proved) {
      // With a proof in hand, the engine looks for the length of the game, with no horizon.
      const finished = this.#iterations.filter((stage) => stage.depth !== undefined);
      const nodes = finished.reduce((left, stage) => left - stage.nodes, report.nodes);
      const depth = isDeeper ? report.depth : undefined;
      this.#iterations = [...finished, { depth, nodes, proved }];
    }
    this.#deepened = report;
    this.#sumUp();
    return running;
  }

  /** @param {Core} solver */
  #solve(solver) {
    const { running, report } = this.#searches.step(solver, this.position);
    this.#solved = report;
    this.#sumUp();
    return running;
  }

  #sumUp() {
    const { nodes = 0, line = [] } = this.#deepened ?? {};
    this.report = { ...this.#deepened, line, nodes: nodes + (this.#solved?.nodes ?? 0) };
    // The engine's line is only a guess beside a proof that it did not find.
    const { move } = this;
    if (move && move.name !== line[0]?.name) this.report.line = [move];
  }
}
