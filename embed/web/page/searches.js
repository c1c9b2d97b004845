// The engine and the solver for one game, and work on them that is done a slice in each frame.

/** @import { Core, GameName, Library, Position, Report } from "./core.js" */
/** @import { Findings } from "./findings.js" */

/** Visits between looks at the clock: well under a millisecond, even on a phone. */
const VISITS = 256;
/** On a board of over 64 cells, a visit can cost a hundred times as much. */
const VISITS_WHEN_LARGE = 16;
const LINE_LENGTH = 12;
/** The work gets half of each frame, within these limits in milliseconds. */
const SHORTEST_SLICE = 3;
const LONGEST_SLICE = 10;
/** A longer gap between frames is a hidden tab, and is not charged as thinking time. */
const LONGEST_FRAME = 250;

/** The two searches share the memory, and each keeps its table from move to move. */
export class Searches {
  /**
   * @param {Library} library
   * @param {GameName} game
   * @param {string} start
   * @param {number} memory In bytes.
   * @param {Findings} findings Where their proofs go.
   */
  constructor(library, game, start, memory, findings) {
    // The solver goes to the end of the game, which checkers need not have.
    const solves = game !== "checkers";
    this.engine = library.open(game, start, solves ? memory / 2 : memory);
    this.solver = solves ? library.open(game, start, memory / 2, true) : undefined;
    this.findings = findings;
    this.start = start;
    this.memory = memory;
  }

  /**
   * Takes a search a step further, and notes any proof.
   * @param {Core} search
   * @param {Position} position Where it stands.
   * @param {Report} [known] Its last report.
   */
  step(search, position, known) {
    const running = search.step(position.cells.length > 64 ? VISITS_WHEN_LARGE : VISITS);
    const report = search.report();
    const { proved, plies, margin, line } = report;
    if (proved !== undefined) {
      this.findings.add(position, { proved, plies, margin, move: line[0]?.name });
    }
    // The line costs more to read than the rest, so it is read only when there is news.
    const isSame = known && running && proved === known.proved && report.depth === known.depth;
    const stands = isSame && line[0]?.name === known.line[0]?.name;
    report.line = stands ? known.line : search.report(LINE_LENGTH).line;
    return { running, report };
  }
}

export class Work {
  frames = 0;
  /** In milliseconds. */
  elapsed = 0;
  finished = false;
  /** @type {Report} The best that is known short of a proof, and what all of it has cost. */
  report = { nodes: 0, line: [] };
  /** @type {Iterator<void>} Each step is short. */
  steps = [].values();

  /**
   * Does one frame's work.
   * @param {number} interval Milliseconds since the last frame.
   */
  advance(interval) {
    this.frames += 1;
    this.elapsed += Math.min(interval, LONGEST_FRAME);
    const slice = Math.min(Math.max(interval / 2, SHORTEST_SLICE), LONGEST_SLICE);
    const deadline = performance.now() + slice;
    do this.finished = this.steps.next().done === true;
    while (!this.finished && performance.now() < deadline);
  }
}
