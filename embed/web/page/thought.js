// The search for one move, a slice in each frame.

import { FULL_STRENGTH, SOLVER } from "./core.js";

/** @import { Core, GameName, Report, Search } from "./core.js" */

/**
 * @typedef {object} Stage A finished iteration, or the search to the end of the game.
 * @property {number} [depth] Missing for the latter.
 * @property {number} nodes
 * @property {boolean} proved
 */

/** Visits between looks at the clock: well under a millisecond, even on a phone. */
const VISITS = 256;
/** The search gets half of each frame, within these limits in milliseconds. */
const SHORTEST_SLICE = 3;
const LONGEST_SLICE = 10;
/** A longer gap between frames is a hidden tab, and is not charged as thinking time. */
const LONGEST_FRAME = 250;
/**
 * The part of the time that the engine has at full strength. Unless it finds a proof, its memory
 * then goes to the solver, which proves far sooner but has no opinion until it does.
 * @type {Record<GameName, (time: number) => number>}
 */
const ENGINE_TIME = {
  domineering: (time) => Math.min(time / 5, 600),
  connect4: (time) => Math.min(time / 2, 3000),
  checkers: (time) => time,
  reversi: (time) => time,
};

export class Thought {
  /** @type {Stage[]} */
  stages = [];
  frames = 0;
  /** In milliseconds. */
  elapsed = 0;
  solving = false;
  finished = false;

  #core;
  #search;
  #engineNodes = 0;
  #engineTime;

  /**
   * @param {Core} core
   * @param {Search} search
   * @param {number} time In milliseconds.
   */
  constructor(core, search, time) {
    this.#core = core;
    this.#search = search;
    this.time = time;
    this.#engineTime = search.level === FULL_STRENGTH ? ENGINE_TIME[search.game](time) : time;
    core.open(search);
    this.mover = core.position().mover;
    this.ply = search.played.length;
    /** The best that is known, from both searches. */
    this.report = core.report();
  }

  /**
   * Does one frame's work.
   * @param {number} interval Milliseconds since the last frame.
   */
  advance(interval) {
    this.frames += 1;
    this.elapsed += Math.min(interval, LONGEST_FRAME);
    const deadline =
      performance.now() + Math.min(Math.max(interval / 2, SHORTEST_SLICE), LONGEST_SLICE);
    const running = this.solving ? this.#solve(deadline) : this.#deepen(deadline);

    this.finished = !running || this.elapsed >= this.time;
    if (this.finished || this.solving || this.elapsed < this.#engineTime) return;
    if (this.report.proved !== undefined) {
      this.finished = true;
    } else {
      this.solving = true;
      this.#engineNodes = this.report.nodes;
      this.#core.open({ ...this.#search, level: SOLVER });
      this.stages.push({ nodes: 0, proved: false });
    }
  }

  /**
   * Ends early with an iteration, because only then can its line be read.
   * @param {number} deadline
   */
  #deepen(deadline) {
    const known = this.report;
    let running, report;
    do {
      running = this.#core.step(VISITS);
      report = this.#core.report();
    } while (running && report.depth === known.depth && performance.now() < deadline);

    const proved = report.proved !== undefined;
    const deepened = report.depth !== known.depth;
    if (deepened || proved) {
      // With a proof in hand, the engine looks for the length of the game, with no horizon.
      this.stages = this.stages.filter((stage) => stage.depth !== undefined);
      const nodes = this.stages.reduce((left, stage) => left - stage.nodes, report.nodes);
      this.stages.push({ depth: deepened ? report.depth : undefined, nodes, proved });
    }
    const isSame = report.proved === known.proved && report.line[0]?.name === known.line[0]?.name;
    const lineStands = isSame && report.line.length === 1;
    this.report = lineStands ? { ...report, line: known.line } : report;
    return running;
  }

  /** @param {number} deadline */
  #solve(deadline) {
    let running;
    do running = this.#core.step(VISITS);
    while (running && performance.now() < deadline);

    const { proved, nodes, line } = this.#core.report();
    this.stages.splice(-1, 1, { nodes, proved: proved !== undefined });
    this.report = { ...this.report, proved, nodes: this.#engineNodes + nodes };
    // Every move loses a lost game, and the engine's is the hardest to answer.
    if (proved !== undefined) this.report.line = proved < 0 ? this.report.line.slice(0, 1) : line;
    return running;
  }
}
