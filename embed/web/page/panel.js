// The panel that shows what a search knows and what it has cost.

import { find, make, setText, setVariables } from "./dom.js";

/** @import { Match } from "./match.js" */
/** @import { Stage, Thought } from "./thought.js" */

/** The chart keeps the latest so many stages. */
const BARS = 20;
/** Its two scales: the top as a power of ten, and the labels from there down. */
const SMALL_SCALE = { decades: 6, labels: ["1M", "10K", "100"] };
const LARGE_SCALE = { decades: 9, labels: ["1B", "1M", "1K"] };
/** A score nearer to 0 than this is too slight to name a leader. */
const EVEN = 15;

const whole = new Intl.NumberFormat("en");

/**
 * The verdict in words, and what it rests on.
 * @param {Thought} thought
 * @param {Match} match It may have gone on by the move that was found.
 * @returns {[string, string]}
 */
export function describe({ report, mover, ply }, match) {
  const { proved, score = 0, plies, margin, depth = 0 } = report;
  const human = (proved ?? score) > 0 === (mover === match.human);
  if (proved === 0) return ["Best play draws", "Neither side can force a win."];
  if (proved !== undefined) {
    const moves = plies === undefined ? 0 : Math.ceil((ply + plies - match.turns.length) / 2);
    const length = moves ? ` in ${moves} ${moves === 1 ? "move" : "moves"}` : "";
    const how = margin ? ` by ${Math.abs(margin)}` : length;
    return human
      ? [`You can win${how}`, "If you find the right moves, no defence holds."]
      : [`plybound can win${how}`, "There is an answer to every move that you have."];
  }
  const lead = human ? "You seem to be ahead" : "plybound seems ahead";
  const size = Math.abs(score) > 10_000 ? "a win" : `+${(Math.abs(score) / 100).toFixed(2)}`;
  const horizon = `${depth} ${depth === 1 ? "ply" : "plies"} deep`;
  return Math.abs(score) < EVEN
    ? ["It looks even", `Neither side leads, looking ${horizon}. Not a proof.`]
    : [lead, `It scores ${size}, looking ${horizon}. Not a proof.`];
}

/**
 * @param {Stage} stage
 * @param {number} decades
 */
function makeBar({ depth, nodes, proved }, decades) {
  const height = Math.min(Math.log10(nodes + 1) / decades, 1);
  const kind = proved ? "proved" : depth === undefined ? "open" : "guess";
  const bar = make(`bar ${kind}`, { height });
  bar.dataset.depth = String(depth ?? "end");
  bar.title = `${whole.format(nodes)} positions`;
  return bar;
}

/** @param {Stage[]} stages */
function drawChart(stages) {
  const fits = stages.every(({ nodes }) => nodes <= 10 ** SMALL_SCALE.decades);
  const { decades, labels } = fits ? SMALL_SCALE : LARGE_SCALE;
  find("scale", HTMLElement).replaceChildren(...labels.map((label) => make("tick", {}, label)));
  find("bars", HTMLElement).replaceChildren(...stages.map((stage) => makeBar(stage, decades)));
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
  if (match.result) {
    const { margin } = match.position;
    verdict = margin ? `${match.status} by ${Math.abs(margin)}` : match.status;
    grounds = `The game took ${match.turns.length} plies.`;
  } else if (thought) [verdict, grounds] = describe(thought, match);
  setText("badge", state);
  setText("verdict", verdict);
  setText("grounds", grounds);
  setText("depth", certainty === "proved" ? "to the end" : `${report?.depth ?? "–"}`);
  setText("nodes", report ? whole.format(report.nodes) : "–");
  setText("time", thought ? `${(thought.elapsed / 1000).toFixed(1)} s` : "–");
  setText("frames", thought ? `Frames drawn meanwhile: ${thought.frames}` : "");

  drawChart(thought?.stages.slice(-BARS) ?? []);
  const moves = (report?.line ?? []).map(({ name }, ply) => {
    const yours = (ply % 2 === 0) === (thought?.mover === match.human);
    const chip = make(`chip ${yours ? "yours" : "theirs"}`, {}, name);
    chip.role = "listitem";
    return chip;
  });
  find("line", HTMLElement).replaceChildren(...moves);
}
