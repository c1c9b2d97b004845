// Ties the settings, the board and the search together.

import { Board } from "./board.js";
import { Core, FULL_STRENGTH } from "./core.js";
import { find, prefersStillness, setText } from "./dom.js";
import { LOOKS } from "./games.js";
import { Match } from "./match.js";
import { describe, drawPanel } from "./panel.js";
import { Thought } from "./thought.js";

/** @import { GameName, Move } from "./core.js" */

/** Milliseconds before a reply, so that it can be told from the move that it answers. */
const PAUSE = 450;

const form = find("settings", HTMLFormElement);
/** @param {string} name */
const setting = (name) => String(new FormData(form).get(name));
/** @param {string} text */
const say = (text) => setText("spoken", text);

/** @param {unknown} error */
function showFault(error) {
  const cause = error instanceof Error ? error.message : String(error);
  setText("fault", `plybound cannot search: ${cause}.`);
}

class Page {
  /** @type {Thought | undefined} The search under way, or the last one. */
  #thought;
  /** The frame that has been asked for; 0 when nothing is under way. */
  #request = 0;
  #rules;
  #searcher;
  #match;
  #board;

  /**
   * @param {Core} rules
   * @param {Core} searcher
   */
  constructor(rules, searcher) {
    this.#rules = rules;
    this.#searcher = searcher;
    [this.#match, this.#board] = this.#setUp();
    this.#resume();

    find("new", HTMLElement).onclick = () => this.#restart();
    find("undo", HTMLElement).onclick = () => this.#undo();
    find("hint", HTMLElement).onclick = () => this.#hint();
    // The game's tabs belong to the form but stand outside it, so their events miss it.
    document.oninput = ({ target }) => {
      const name = target instanceof Element ? target.getAttribute("name") : "";
      if (name === "game" || name === "side" || name === "human") this.#restart();
      else if (this.#request || !this.#match.isHumansTurn) this.#think();
      this.#drawControls();
    };
  }

  /** @returns {[Match, Board]} */
  #setUp() {
    const game = /** @type {GameName} */ (setting("game"));
    const human = setting("human") === "0" ? 0 : 1;
    const match = new Match(this.#rules, game, Number(setting("side")), human);
    return [match, new Board(match, { play: (move) => this.#play(move), say })];
  }

  #restart() {
    [this.#match, this.#board] = this.#setUp();
    this.#resume();
  }

  #undo() {
    if (!this.#match.canUndo) return;
    this.#match.undo();
    this.#resume();
  }

  /** Takes up a position that no search has seen. */
  #resume() {
    this.#stop();
    this.#thought = undefined;
    this.#board.draw();
    if (!this.#match.isHumansTurn) this.#think();
    this.#drawControls();
    say(`${this.#match.status}.`);
  }

  /** @param {Move} move */
  #play(move) {
    const byHuman = this.#match.position.mover === this.#match.human;
    this.#stop();
    this.#match.play(move.name);
    this.#board.draw({ animate: true });
    if (!this.#match.isHumansTurn) this.#think();
    this.#drawControls();
    const played = byHuman ? `You played ${move.name}.` : `plybound played ${move.name}.`;
    const finding = byHuman || this.#match.result ? "" : ` ${this.#finding()}`;
    say(`${played}${finding} ${this.#match.status}.`);
  }

  /** Starts a search for the person, or cuts the one under way short. */
  #hint() {
    if (this.#request && this.#thought) return this.#conclude(this.#thought);
    this.#think();
    this.#drawControls();
  }

  #think() {
    this.#stop();
    if (this.#match.result) return;
    const { game, side, played, seed, isHumansTurn, position } = this.#match;
    const level = isHumansTurn ? FULL_STRENGTH : Number(setting("level"));
    const search = { game, side, played, seed, level, memory: Number(setting("memory")) };
    const time = position.moves.length === 1 ? PAUSE : 1000 * Number(setting("seconds"));
    try {
      this.#thought = new Thought(this.#searcher, search, time);
    } catch (error) {
      this.#thought = undefined;
      return showFault(error);
    }
    const thought = this.#thought;
    const start = performance.now();
    const pause = isHumansTurn || prefersStillness() ? 0 : PAUSE;
    let previous = start;
    const frame = () => {
      const now = performance.now();
      if (!thought.finished) thought.advance(now - previous);
      previous = now;
      if (thought.finished && now - start >= pause) return this.#conclude(thought);
      drawPanel(thought, this.#match);
      this.#request = requestAnimationFrame(frame);
    };
    this.#request = requestAnimationFrame(frame);
  }

  /** @param {Thought} thought */
  #conclude(thought) {
    this.#stop();
    const [move] = thought.report.line;
    if (move && !this.#match.isHumansTurn) return this.#play(move);
    this.#board.suggest(move);
    this.#drawControls();
    say(`Try ${move?.name}. ${this.#finding()}`);
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (this.#thought) this.#thought.finished = true;
    setText("fault", "");
  }

  #finding() {
    if (!this.#thought) return "";
    const [verdict] = describe(this.#thought, this.#match);
    return `${this.#thought.report.proved === undefined ? "Guess" : "Proved"}: ${verdict}.`;
  }

  #drawControls() {
    const match = this.#match;
    const leader = match.result ?? (match.isHumansTurn ? "yours" : "theirs");
    find("status", HTMLElement).dataset.state = leader;
    setText("status", this.#match.status);
    setText("rules", LOOKS[match.game].rules(match));
    setText("hint", !this.#request ? "Hint" : match.isHumansTurn ? "Stop" : "Move now");
    setText("level-shown", setting("level"));
    // A button that is truly disabled would drop the keyboard's focus.
    find("hint", HTMLElement).ariaDisabled = String(match.result !== undefined);
    find("undo", HTMLElement).ariaDisabled = String(!match.canUndo);
    find("sides", HTMLElement).hidden = match.game !== "domineering";
    drawPanel(this.#thought, match);
  }
}

try {
  const response = await fetch("plybound.wasm");
  if (!response.ok) throw new Error(`plybound.wasm did not load (status ${response.status})`);
  const bytes = await response.arrayBuffer();
  const module = await WebAssembly.compile(bytes);
  setText("size", `${Math.ceil(bytes.byteLength / 1024)} KiB of `);
  new Page(await Core.load(module), await Core.load(module));
} catch (error) {
  showFault(error);
}
