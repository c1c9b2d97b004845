// The search for the verdict of every legal move. The moves share the work in rounds that double,
// so a hard move does not starve the rest. It is about the position alone, whatever moves led there.

import { EXACT, FULL_STRENGTH } from "./core.js";
import { isExact } from "./findings.js";
import { Work } from "./searches.js";

/** @import { Core, Position, Report } from "./core.js" */
/** @import { Match, Turn } from "./match.js" */
/** @import { Searches } from "./searches.js" */

/**
 * @typedef {object} Entry
 * @property {Turn} turn
 * @property {Report} [report] The engine's deepest, of the position after the move.
 * @property {number[]} levels Those at which the engine may still learn something of it.
 * @property {boolean} [defeatsSolver] Whether the solver has stopped with no verdict.
 */

const FIRST_ROUND_STEPS = 4;
/** Guesses, lengths and margins get this share while the solver still has verdicts to find. */
const SIDE_SHARE = 1 / 4;
/** Beyond any estimate. */
const DECIDED = 100_000;

export class Survey extends Work {
  #searches;
  #played;

  /**
   * @param {Searches} searches
   * @param {Match} match
   */
  constructor(searches, match) {
    super();
    this.#searches = searches;
    this.#played = match.played;
    this.position = match.position;
    /** @type {Entry[]} */
    this.entries = this.position.moves.map(({ name }) => ({
      turn: match.turnBy(name),
      levels: [FULL_STRENGTH, EXACT],
    }));
    searches.engine.keepHistory(false);
    this.#sumUp();
    this.steps = this.#survey();
  }

  /** The moves that it has given up on: those with no verdict, and those with no length or margin. */
  get abandoned() {
    const findings = this.finished
      ? this.entries.map(({ turn }) => this.#searches.findings.ofMove(turn))
      : [];
    return {
      unproved: findings.filter((finding) => !finding).length,
      inexact: findings.filter((finding) => finding && !isExact(finding)).length,
    };
  }

  *#survey() {
    const { engine, solver, findings } = this.#searches;
    const needsSolver = (/** @type {Entry} */ { turn, defeatsSolver }) =>
      solver !== undefined && !defeatsSolver && !findings.of(turn.after);
    const nextLevel = (/** @type {Entry} */ { turn, levels }) => {
      const finding = findings.of(turn.after);
      return finding ? levels.find((level) => level === EXACT && !isExact(finding)) : levels[0];
    };
    const hasWork = (/** @type {Entry} */ entry) =>
      needsSolver(entry) || nextLevel(entry) !== undefined;
    for (let steps = FIRST_ROUND_STEPS; this.entries.some(hasWork); steps *= 2) {
      // One move is enough to prove a win, so the position's own verdict comes far sooner.
      if (solver && !findings.of(this.position)) {
        yield* this.#search(solver, this.position, [], (steps * this.entries.length) / 2);
        this.#sumUp();
      }
      for (const entry of this.entries) {
        const { after, move } = entry.turn;
        if (solver && needsSolver(entry)) {
          const { running } = yield* this.#search(solver, after, [move.name], steps);
          entry.defeatsSolver = !running;
        }
        const level = nextLevel(entry);
        if (level !== undefined) {
          const share = this.entries.some(needsSolver) ? steps * SIDE_SHARE : steps;
          const { running, report } = yield* this.#search(engine, after, [move.name], share, level);
          if (!running) entry.levels = entry.levels.filter((other) => other !== level);
          const isDeeper = (report?.depth ?? 0) >= (entry.report?.depth ?? 0);
          const isBetter = report?.proved !== undefined || (isDeeper && level !== EXACT);
          if (isBetter) entry.report = report;
        }
        this.#sumUp();
      }
    }
  }

  /**
   * @param {Core} search
   * @param {Position} position
   * @param {string[]} moves Those that reach it from the position surveyed.
   * @param {number} steps
   */
  *#search(search, position, moves, steps, level = FULL_STRENGTH) {
    search.goTo([...this.#played, ...moves]);
    search.restart({ level });
    const before = this.report.nodes;
    /** @type {{ running: boolean, report?: Report }} */
    let state = { running: true };
    for (let step = 0; step < steps && state.running; step++) {
      state = this.#searches.step(search, position, state.report);
      this.report.nodes = before + (state.report?.nodes ?? 0);
      yield;
    }
    return state;
  }

  /** Passes proofs down to the moves and up from them, and picks the best line. */
  #sumUp() {
    const { findings } = this.#searches;
    for (const { turn } of this.entries) findings.follow(turn);
    findings.gather(this.entries.map(({ turn }) => turn));

    const proving = findings.of(this.position)?.move;
    const scored = this.entries.flatMap(({ turn, report }) => {
      const proved = findings.ofMove(turn)?.proved;
      const score = proved === undefined ? -(report?.score ?? NaN) : proved * DECIDED;
      return Number.isNaN(score) ? [] : [{ turn, report, score, proved }];
    });
    const best =
      scored.find(({ turn }) => turn.move.name === proving) ??
      scored.toSorted((one, other) => other.score - one.score)[0];
    if (!best || (!proving && scored.length < this.entries.length)) return;
    const depths = scored.flatMap(({ proved, report }) =>
      proved === undefined ? [report?.depth ?? 0] : [],
    );
    const isLineSound = (best.proved === undefined) === (best.report?.proved === undefined);
    this.report = {
      nodes: this.report.nodes,
      score: best.score,
      depth: depths.length > 0 ? Math.min(...depths) + 1 : undefined,
      line: [best.turn.move, ...((isLineSound && best.report?.line) || [])],
    };
  }
}
