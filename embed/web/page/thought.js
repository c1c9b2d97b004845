// The search for one move, a slice in each frame.

import { FULL_STRENGTH, SOLVER } from "./core.js";

/** @import { Core, Report, Search } from "./core.js" */

/**
 * @typedef {object} Stage A finished iteration of the engine, or the solver's run.
 * @property {number} [depth] Missing for the solver, which has no horizon.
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
 * The share of the time that the engine has at full strength before the solver, which proves far
 * sooner but has no opinion until then, takes over its memory. Checkers is the engine's alone.
 */
const ENGINE_SHARE = { domineering: 0.15, connect4: 0.5, checkers: 1 };

export class Thought {
  /** @type {Stage[]} */
  stages = [];
  frames = 0;
  /** Milliseconds since the start, and those of them spent searching. */
  elapsed = 0;
  searching = 0;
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
    this.#engineTime = time * (search.level === FULL_STRENGTH ? ENGINE_SHARE[search.game] : 1);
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
    const start = performance.now();
    const deadline = start + Math.min(Math.max(interval / 2, SHORTEST_SLICE), LONGEST_SLICE);
    const running = this.solving ? this.#solve(deadline) : this.#deepen(deadline);
    this.searching += performance.now() - start;

    this.finished = !running || this.elapsed >= this.time;
    const engineHasHadItsShare = !this.solving && this.elapsed >= this.#engineTime;
    if (!this.finished && engineHasHadItsShare && this.report.proved === undefined) {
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
    const last = this.stages.at(-1);
    if (report.depth !== known.depth) {
      const earlier = this.stages.reduce((sum, stage) => sum + stage.nodes, 0);
      this.stages.push({ depth: report.depth, nodes: report.nodes - earlier, proved });
    } else if (last) {
      last.proved = proved;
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
