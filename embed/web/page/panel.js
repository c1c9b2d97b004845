// The panel that shows what a search knows and what it has cost.

import { find, make, setText, setVariables } from "./dom.js";

/** @import { Match } from "./match.js" */
/** @import { Stage, Thought } from "./thought.js" */

/** The chart keeps the latest so many stages. */
const BARS = 20;
/** Its top is 10 to this power, in positions. */
const DECADES = 8;
/** A score nearer to 0 than this is too slight to name a leader. */
const EVEN = 15;

const whole = new Intl.NumberFormat("en");
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/**
 * The verdict in words, and what it rests on.
 * @param {Thought} thought
 * @param {Match} match It may have gone on by the move that was found.
 * @returns {[string, string]}
 */
export function describe({ report, mover, ply }, match) {
  const { proved, score = 0, plies, depth = 0 } = report;
  const human = (proved ?? score) > 0 === (mover === match.human);
  if (proved === 0) return ["Best play draws", "Neither side can force a win."];
  if (proved !== undefined) {
    const moves = plies === undefined ? 0 : Math.ceil((ply + plies - match.turns.length) / 2);
    const length = moves ? ` in ${moves} ${moves === 1 ? "move" : "moves"}` : "";
    return human
      ? [`You can win${length}`, "If you find the right moves, no defence holds."]
      : [`plybound can win${length}`, "There is an answer to every move that you have."];
  }
  const lead = human ? "You seem to be ahead" : "plybound seems ahead";
  const margin = Math.abs(score) > 10_000 ? "a win" : `+${(Math.abs(score) / 100).toFixed(2)}`;
  const horizon = `${depth} ${depth === 1 ? "ply" : "plies"} deep`;
  return Math.abs(score) < EVEN
    ? ["It looks even", `Neither side leads, looking ${horizon}. Not a proof.`]
    : [lead, `It scores ${margin}, looking ${horizon}. Not a proof.`];
}

/** @param {Stage} stage */
function makeBar({ depth, nodes, proved }) {
  const height = Math.min(Math.log10(nodes + 1) / DECADES, 1);
  const kind = proved ? "proved" : depth === undefined ? "open" : "guess";
  const bar = make(`bar ${kind}`, { height });
  bar.dataset.depth = String(depth ?? "end");
  bar.title = `${whole.format(nodes)} positions`;
  return bar;
}

/**
 * @param {Thought | undefined} thought
 * @param {Match} match
 */
export function drawPanel(thought, match) {
  const report = thought?.report;
  const certainty = report?.proved === undefined ? "guess" : "proved";
  const state = match.result ? "over" : report ? certainty : "idle";
  const panel = find("search", HTMLElement);
  panel.dataset.state = state;
  panel.classList.toggle("running", thought?.finished === false);
  setVariables(panel, { progress: thought ? Math.min(thought.elapsed / thought.time, 1) : 0 });

  let [verdict, grounds] = ["No search yet", "Make a move, or ask for a hint."];
  if (match.result)
    [verdict, grounds] = [match.status, `The game took ${match.turns.length} plies.`];
  else if (thought) [verdict, grounds] = describe(thought, match);
  setText("badge", state);
  setText("verdict", verdict);
  setText("grounds", grounds);
  setText(
    "depth",
    thought?.solving && certainty === "proved" ? "to the end" : `${report?.depth ?? "–"}`,
  );
  setText("nodes", report ? whole.format(report.nodes) : "–");
  const timed = thought && thought.searching >= 5;
  setText("speed", timed ? brief.format((1000 * thought.report.nodes) / thought.searching) : "–");
  const seconds = ((thought?.elapsed ?? 0) / 1000).toFixed(1);
  setText("frames", thought ? `${seconds} s · ${thought.frames} frames drawn` : "");

  find("bars", HTMLElement).replaceChildren(...(thought?.stages ?? []).slice(-BARS).map(makeBar));
  const moves = (report?.line ?? []).map(({ name }, ply) => {
    const yours = (ply % 2 === 0) === (thought?.mover === match.human);
    const chip = make(`chip ${yours ? "yours" : "theirs"}`, {}, name);
    chip.role = "listitem";
    return chip;
  });
  find("line", HTMLElement).replaceChildren(...moves);
}
