// All that the page says of the position on the board, and the search that is under way for it.
// Every change of position, game or sides makes a new scene, and the board, the note and the panel
// are drawn from the scene alone. So nothing that is said of one position can outlast it.

import { LOOKS } from "./games.js";
import { Survey } from "./survey.js";
import { Thought } from "./thought.js";
import { describeAbandoned, describeMove, describePasses, describePosition } from "./words.js";

/** @import { Findings } from "./findings.js" */
/** @import { Match } from "./match.js" */
/** @import { Outlook } from "./thought.js" */

/** @typedef {"reply" | "hint" | "glance" | "survey"} Purpose */

/** The time of a search that nobody waits for: of a forced move, or of how the person stands. */
export const GLANCE = 300;

export class Scene {
  /** @type {Thought | Survey | undefined} The search under way, or the last one. */
  work;
  /** @type {Purpose | undefined} What that is or was for. */
  purpose;
  /** @type {Outlook | undefined} What the search that chose the last move made of this position. */
  inherited;
  /** Why there is no search. */
  fault = "";
  /** The answer to a click on the board. */
  answer = "";
  /** Where the last move came from. */
  source = "";
  #match;

  /**
   * @param {Match} match
   * @param {Findings} findings
   */
  constructor(match, findings) {
    this.#match = match;
    this.position = match.position;
    this.findings = findings;
  }

  get thought() {
    return this.work instanceof Thought ? this.work : undefined;
  }

  get survey() {
    return this.work instanceof Survey ? this.work : undefined;
  }

  /** @returns {Outlook | undefined} */
  get outlook() {
    return this.work ?? this.inherited;
  }

  get verdict() {
    const guess = this.thought?.isFullStrength === false ? undefined : this.outlook?.report;
    return describePosition(this.#match, this.findings.of(this.position), guess);
  }

  /** What is proved of the legal moves, in an analysis. */
  get labels() {
    return (this.survey?.entries ?? []).flatMap(({ turn }) => {
      const finding = this.findings.ofMove(turn);
      return finding ? [{ move: turn.move, ...describeMove(finding) }] : [];
    });
  }

  /** The move that is suggested. */
  get hint() {
    const thought = this.purpose === "hint" ? this.thought : undefined;
    return thought && (thought.finished || thought.elapsed >= GLANCE) ? thought.move : undefined;
  }

  /** What the person should know of this position just now. */
  get remark() {
    const match = this.#match;
    if (this.answer || this.fault) return this.answer || this.fault;
    if (match.isHeldUp && this.purpose !== "reply") {
      const reply = match.analysing ? "" : ", or press Move now to play on from here";
      return `This is an earlier position. Step forward${reply}.`;
    }
    const isThird = match.analysing && match.timesBefore(this.position) >= 2;
    const remarks = [
      describePasses(match),
      this.source,
      isThird ? "In play, this third repetition is a draw." : "",
      this.survey ? describeAbandoned(this.survey.abandoned) : "",
    ];
    return remarks.filter(Boolean).join(" ");
  }

  /** The line under the board: a remark or else the rules, and the score. */
  get note() {
    const match = this.#match;
    const { rules, score } = LOOKS[match.game];
    if (this.answer || this.fault || match.isHeldUp || !score) return this.remark || rules(match);
    return `${this.remark || (match.result ? "" : rules(match))} ${score(this.position)}`.trim();
  }
}
