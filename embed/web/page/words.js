// Verdicts in words.

import { counted } from "./text.js";

/** @import { Report } from "./core.js" */
/** @import { Finding } from "./findings.js" */
/** @import { Match } from "./match.js" */

/** A score nearer to 0 than this is too slight to name a leader. */
const EVEN = 15;
/** A score beyond this is a win. */
const DECIDED = 10_000;

/**
 * The margin, or else the number of moves that the winner needs.
 * @param {Finding} finding
 */
function extent({ plies, margin }) {
  if (margin) return ` by ${Math.abs(margin)}`;
  return plies ? ` in ${counted(Math.ceil(plies / 2), "move")}` : "";
}

/** @param {number} score */
export function signed(score) {
  if (Math.abs(score) > DECIDED) return score > 0 ? "a win" : "a loss";
  return `${score < 0 ? "−" : "+"}${(Math.abs(score) / 100).toFixed(2)}`;
}

/**
 * What a move is proved to be worth.
 * @param {Finding} finding For the player who makes it.
 */
export function describeMove(finding) {
  const { proved, plies, margin } = finding;
  if (proved === 0) return { kind: "draw", short: "D", long: "draws" };
  const [kind, letter, sign, verb] =
    proved > 0 ? ["win", "W", "+", "wins"] : ["loss", "L", "−", "loses"];
  const short = margin ? sign + Math.abs(margin) : letter + (plies ? Math.ceil(plies / 2) : "");
  return { kind, short, long: verb + extent(finding) };
}

/**
 * Who has passed since the person's last move.
 * @param {Match} match
 */
export function describePasses(match) {
  const { passes } = match;
  const [player] = passes.map(({ before }) => match.nameOf(before.mover));
  const times = passes.length > 1 ? ` ${passes.length} times` : "";
  return player ? `${player} had no move, and passed${times}.` : "";
}

/** @param {{ unproved: number, inexact: number }} abandoned By an analysis. */
export function describeAbandoned({ unproved, inexact }) {
  const stop = "The analysis has given up: it cannot prove";
  if (unproved > 0) return `${stop} ${counted(unproved, "move")}.`;
  return inexact > 0 ? `${stop} a number for ${counted(inexact, "move")}.` : "";
}

/**
 * What a proof that a player can win rests on.
 * @param {Match} match
 * @param {Finding} finding
 */
function groundsOfWin(match, { margin }) {
  const identities = [match.start, ...match.turns.map(({ after }) => after)].map(
    ({ identity }) => identity,
  );
  if (!match.analysing && new Set(identities).size < identities.length) {
    return "That is so of the position alone. A third repetition would still draw.";
  }
  return `With the right moves, no defence holds.${margin ? " Empty squares go to the winner." : ""}`;
}

/**
 * @typedef {object} Verdict
 * @property {"over" | "proved" | "guess" | "idle"} state
 * @property {string} verdict
 * @property {string} grounds What it rests on.
 */

/**
 * How the position on the board stands.
 * @param {Match} match
 * @param {Finding | undefined} finding
 * @param {Report} [guess]
 * @returns {Verdict}
 */
export function describePosition(match, finding, guess) {
  const { margin, mover } = match.position;
  if (match.result) {
    const verdict = margin ? `${match.status} by ${Math.abs(margin)}` : match.status;
    const grounds =
      match.at > 0 ? `The game ended after ${counted(match.at, "move")}.` : "The game is over.";
    return { state: "over", verdict, grounds };
  }
  if (finding?.proved === 0) {
    return {
      state: "proved",
      verdict: "Best play draws",
      grounds: "Neither side can force a win.",
    };
  }
  if (finding) {
    const winner = match.nameOf(finding.proved > 0 ? mover : 1 - mover);
    const verdict = `${winner} can win${extent(finding)}`;
    return { state: "proved", verdict, grounds: groundsOfWin(match, finding) };
  }
  const { score, depth } = guess ?? {};
  if (score === undefined) return { state: "idle", verdict: "No verdict yet", grounds: "" };
  const horizon = `looking ${counted(depth ?? 1, "move")} ahead. Not a proof.`;
  if (Math.abs(score) < EVEN) {
    return { state: "guess", verdict: "It looks even", grounds: `Neither side leads, ${horizon}` };
  }
  const leader = score > 0 ? mover : 1 - mover;
  const verdict = `${match.does(leader, "seem")} to be ahead`;
  return { state: "guess", verdict, grounds: `It scores ${signed(Math.abs(score))}, ${horizon}` };
}
