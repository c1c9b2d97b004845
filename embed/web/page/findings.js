// What has been proved about the positions of one game. A proof is about the position alone, so it
// holds however play goes, and whatever the searches' tables forget.

/** @import { Position } from "./core.js" */
/** @import { Turn } from "./match.js" */

/**
 * @typedef {object} Finding
 * @property {number} proved -1, 0 or 1 for a loss, a draw or a win for the player to move.
 * @property {number} [plies]
 * @property {number} [margin]
 * @property {string} [move] It achieves the verdict.
 * @property {boolean} [isBest] Whether it achieves the length or the margin too.
 */

/**
 * Whether there is no more to learn.
 * @param {Finding} finding
 */
export const isExact = ({ proved, plies, margin }) =>
  proved === 0 || plies !== undefined || margin !== undefined;

/**
 * The same result for the other player, from so many plies earlier.
 * @param {Finding} finding
 * @param {number} earlier
 * @returns {Finding}
 */
const reversed = ({ proved, plies, margin }, earlier) => ({
  proved: 0 - proved,
  plies: plies === undefined ? undefined : plies + earlier,
  margin: margin === undefined ? undefined : 0 - margin,
});

/**
 * Higher for an exact result that the mover would rather have.
 * @param {Finding} finding
 */
const worth = ({ proved, plies = 0, margin }) => margin ?? proved * (100_000 - plies);

export class Findings {
  /** @type {Map<string, Finding>} */
  #known = new Map();

  /**
   * @param {Position} position
   * @returns {Finding | undefined}
   */
  of({ outcome, margin, columns, identity }) {
    if (outcome === undefined) return this.#known.get(`${columns} ${identity}`);
    return margin === undefined ? { proved: outcome, plies: 0 } : { proved: outcome, margin };
  }

  /**
   * What a move is worth to the player who makes it.
   * @param {Turn} turn
   */
  ofMove({ after }) {
    const finding = this.of(after);
    return finding && reversed(finding, 1);
  }

  /**
   * @param {Position} position
   * @param {Finding} finding
   */
  add(position, finding) {
    const old = this.of(position);
    const hasBetterMove = finding.move !== undefined && (isExact(finding) || !old?.isBest);
    this.#known.set(`${position.columns} ${position.identity}`, {
      proved: finding.proved,
      plies: finding.plies ?? old?.plies,
      margin: finding.margin ?? old?.margin,
      move: hasBetterMove ? finding.move : old?.move,
      isBest: hasBetterMove ? isExact(finding) : old?.isBest,
    });
  }

  /**
   * Carries a proof over a move: the proof's own move, or any move in a lost position.
   * @param {Turn} turn
   */
  follow({ before, move, after }) {
    const finding = this.of(before);
    if (finding?.move === move.name && finding.isBest) this.add(after, reversed(finding, -1));
    else if (finding && (finding.move === move.name || finding.proved < 0)) {
      this.add(after, { proved: 0 - finding.proved });
    }
  }

  /**
   * Draws what conclusion it can about a position from its moves.
   * @param {Turn[]} turns One for each legal move.
   */
  gather(turns) {
    const known = turns.flatMap((turn) => {
      const finding = this.ofMove(turn);
      return finding ? [{ ...finding, move: turn.move.name }] : [];
    });
    const proved = Math.max(...known.map((finding) => finding.proved));
    const isWhole = known.length === turns.length;
    const rivals = known.filter((finding) => finding.proved === proved);
    const [best] = rivals.filter(isExact).sort((one, other) => worth(other) - worth(one));
    if (!turns[0] || !(isWhole || proved > 0)) return;
    const isSettled = best && isWhole && rivals.every(isExact);
    this.add(turns[0].before, isSettled ? best : { proved, move: (best ?? rivals[0])?.move });
  }
}
