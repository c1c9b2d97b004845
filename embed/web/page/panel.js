// The panel that shows what is known and what it has cost.

import { SIDES, find, make, setText, setVariables } from "./dom.js";
import { describeMove, signed } from "./words.js";

/** @import { Scene } from "./scene.js" */
/** @import { Stage } from "./thought.js" */

/** The chart keeps the latest so many stages. */
const BARS = 20;
/** Its two scales: the top as a power of ten, and the labels from there down. */
const SMALL_SCALE = { decades: 6, labels: ["1M", "10K", "100"] };
const LARGE_SCALE = { decades: 9, labels: ["1B", "1M", "1K"] };

const whole = new Intl.NumberFormat("en");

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
 * Lists the legal moves. They keep their places and their buttons, so that none moves under a finger.
 * @param {Scene} scene
 */
function drawChoices({ survey, findings }) {
  const list = find("choices", HTMLElement);
  const entries = survey?.entries ?? [];
  while (list.children.length > entries.length) list.lastChild?.remove();
  entries.forEach(({ turn, report }, index) => {
    const button = list.children[index] ?? list.appendChild(document.createElement("button"));
    const finding = findings.ofMove(turn);
    const estimate = report?.score === undefined ? "…" : `≈ ${signed(-report.score)}`;
    const guess = survey?.finished ? `unproved ${estimate}` : estimate;
    const { kind, long } = finding ? describeMove(finding) : { kind: "open", long: guess };
    const text = `${turn.move.name} ${long.replace(/ moves?$/, "")}`;
    if (button.textContent !== text) button.textContent = text;
    button.className = kind;
    button.setAttribute("value", turn.move.name);
  });
}

/** @param {Scene} scene */
export function drawPanel(scene) {
  const { position, work, thought, outlook, purpose } = scene;
  const { state, verdict, grounds } = scene.verdict;
  const report = outlook?.report;
  const panel = find("search", HTMLElement);
  panel.dataset.state = find("brief", HTMLElement).dataset.state = state;
  panel.classList.toggle("running", work?.finished === false);
  setVariables(panel, { progress: thought ? Math.min(thought.elapsed / thought.time, 1) : 0 });

  setText("badge", state);
  setText("verdict", verdict);
  setText(
    "brief",
    { proved: `Proved: ${verdict}`, guess: `Guess: ${verdict}`, over: verdict, idle: verdict }[
      state
    ],
  );
  setText("grounds", grounds);
  setText("depth", state === "proved" ? "to the end" : `${report?.depth ?? "–"}`);
  setText("nodes", report ? whole.format(report.nodes) : "–");
  setText("time", outlook ? `${(outlook.elapsed / 1000).toFixed(1)} s` : "–");
  setText("frames", outlook ? `Frames drawn meanwhile: ${outlook.frames}` : "");

  drawChoices(scene);
  drawChart(outlook?.stages?.slice(-BARS) ?? []);
  const moves = ((purpose !== "glance" && report?.line) || []).map(({ name }, ply) => {
    const chip = make(`chip ${SIDES[(ply + position.mover) % 2]}`, {}, name);
    chip.role = "listitem";
    return chip;
  });
  find("line", HTMLElement).replaceChildren(...moves);
}
