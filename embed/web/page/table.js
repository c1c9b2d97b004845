// A match in play: whose turn it is, what is being searched, and all that shows it.

import { Board } from "./board.js";
import { FULL_STRENGTH } from "./core.js";
import { SIDES, enable, find, onPress, setText } from "./dom.js";
import { Findings } from "./findings.js";
import { drawPanel } from "./panel.js";
import { drawRecord, followRecord } from "./record.js";
import { GLANCE, Scene } from "./scene.js";
import { Searches } from "./searches.js";
import { memoryBytes, setting } from "./settings.js";
import { Survey } from "./survey.js";
import { causeOf } from "./text.js";
import { Thought } from "./thought.js";

/** @import { GameName, Library, Move } from "./core.js" */
/** @import { Match } from "./match.js" */
/** @import { Proof } from "./proof.js" */
/** @import { Purpose } from "./scene.js" */
/** @import { Outlook } from "./thought.js" */

/** Milliseconds before a reply, so that it can be told from the move that it answers. */
const PAUSE = 450;
/** The least time that a search has, however soon it is cut short. */
const HURRIED = 100;

/** @param {string} text */
const say = (text) => setText("spoken", text);

export class Table {
  /** @type {Proof | undefined} The proof file whose moves plybound follows. */
  proof;
  /** The frame that has been asked for; 0 when nothing is under way. */
  #request = 0;
  /** When a reply may be played. */
  #due = 0;
  /** @type {Map<GameName, Searches>} Their tables hold the moves that keep a proved win. */
  #searchesByGame = new Map();
  /** @type {Partial<Record<GameName, Findings>>} */
  #findingsByGame = {};
  #library;
  #onChange;
  #board;
  #scene;

  /**
   * @param {Library} library
   * @param {Match} match Nothing is searched until it is `seat`ed.
   * @param {(change: { dropsMoves: boolean, isPersons: boolean }) => void} onChange Told of each
   *   move and each step.
   */
  constructor(library, match, onChange) {
    this.#library = library;
    this.#onChange = onChange;
    this.match = match;
    this.#board = this.#makeBoard();
    this.#scene = this.#makeScene();

    onPress("hint", () => this.#start("hint"));
    onPress("now", () => this.#moveNow());
    onPress("undo", () => this.#goTo(this.match.lastChoice));
    onPress("pause", () => this.#pause());
    followRecord(
      () => this.match,
      (at) => this.#goTo(at),
    );
    find("choices", HTMLElement).onclick = ({ target, detail }) => {
      if (target instanceof HTMLButtonElement && detail < 2) this.#play(target.value);
    };
  }

  /** @param {Match} match */
  seat(match) {
    this.match = match;
    this.#board = this.#makeBoard();
    this.#resume();
  }

  /** @param {string} name Of a setting that only searches care about. */
  onSetting(name) {
    const { thought, purpose } = this.#scene;
    // An analysis that is paused or has given up would otherwise keep its old memory.
    if (!purpose || (thought && !this.#request)) return;
    if (name === "time" && thought) thought.time = this.#timeFor(purpose);
    else if (name === "memory" || purpose === "reply") this.#start(purpose);
  }

  get #followsProof() {
    const { game, start, analysing } = this.match;
    return this.proof?.game === game && this.proof.start === start.text && !analysing;
  }

  get #proofsMove() {
    return this.#followsProof ? this.proof?.moves.get(this.match.position.identity) : undefined;
  }

  #makeBoard() {
    return new Board(this.match, {
      play: ({ name }) => this.#play(name),
      explain: (text) => {
        this.#scene.answer = text;
        if (text) say(text);
        this.#draw();
      },
    });
  }

  #makeScene() {
    return new Scene(this.match, (this.#findingsByGame[this.match.game] ??= new Findings()));
  }

  /** @param {number} at */
  #goTo(at) {
    this.match.at = at;
    this.#resume();
    this.#onChange({ dropsMoves: false, isPersons: true });
  }

  /** @param {string} name */
  #play(name) {
    const { match } = this;
    const { purpose, thought } = this.#scene;
    const [player, next] = [match.nameOf(match.position.mover), match.record[match.at]];
    const isReply = purpose === "reply" && !match.mustPass;
    const origin = this.#proofsMove
      ? "is the file's move."
      : "is not in the file: plybound searched for it.";
    const source = isReply && this.#followsProof ? `${name} ${origin}` : "";
    const inherited = isReply && !this.#proofsMove ? thought?.after(name) : undefined;
    match.play(name);
    this.#resume({ animate: true, source, inherited });
    say(`${player} played ${name}. ${isReply ? this.#finding() : ""}${match.status}.`);
    const dropsMoves = next !== undefined && (!match.analysing || next.move.name !== name);
    this.#onChange({ dropsMoves, isPersons: purpose !== "reply" });
  }

  /**
   * Takes up the position on the board.
   * @param {{ animate?: boolean, source?: string, inherited?: Outlook }} [arrival]
   */
  #resume({ animate = false, source = "", inherited } = {}) {
    const { match } = this;
    this.#stop();
    const scene = (this.#scene = this.#makeScene());
    scene.source = source;
    for (const turn of match.turns) scene.findings.follow(turn);
    this.#board.draw(scene, animate);
    drawRecord(match);
    say(`${match.status}.`);

    if (match.result) return this.#draw();
    if (!match.isHumansTurn && match.isAtTheEnd) this.#start("reply");
    else if (match.analysing) this.#start("survey");
    else if (inherited) scene.inherited = inherited;
    // A weak level's opinion is not worth showing, so a search at full strength takes its place.
    else this.#start("glance");
    this.#draw();
  }

  /** @param {Purpose} purpose */
  #timeFor(purpose) {
    const isSettled =
      this.match.position.moves.length === 1 || (purpose === "reply" && this.#proofsMove);
    return purpose === "glance" || isSettled ? GLANCE : 1000 * Number(setting("time"));
  }

  /** @param {Purpose} purpose */
  #start(purpose) {
    const [match, scene] = [this.match, this.#scene];
    this.#stop();
    Object.assign(scene, { purpose, work: undefined, fault: "" });
    this.#due = purpose === "reply" ? performance.now() + PAUSE : 0;
    const isWeak = purpose === "reply" && !this.#followsProof && !match.analysing;
    const level = isWeak ? Number(setting("level")) : FULL_STRENGTH;
    try {
      const searches = this.#openSearches();
      scene.work =
        purpose === "survey"
          ? new Survey(searches, match)
          : new Thought(searches, match, level, this.#timeFor(purpose));
      this.#run(scene.work);
    } catch (error) {
      scene.fault = `plybound cannot search: ${causeOf(error)}.`;
      say(scene.fault);
    }
    this.#draw();
    if (scene.fault) find("note", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  #openSearches() {
    const [{ game, start }, memory] = [this.match, memoryBytes()];
    // The old memory is let go first.
    for (const [its, searches] of this.#searchesByGame) {
      const isOutdated =
        searches.memory !== memory || (its === game && searches.start !== start.text);
      if (isOutdated) this.#searchesByGame.delete(its);
    }
    const searches =
      this.#searchesByGame.get(game) ??
      new Searches(this.#library, game, start.text, memory, this.#scene.findings);
    this.#searchesByGame.set(game, searches);
    return searches;
  }

  /** @param {Thought | Survey} work */
  #run(work) {
    let previous = performance.now();
    const frame = () => {
      const now = performance.now();
      if (!work.finished) work.advance(now - previous);
      previous = now;
      this.#request = work.finished && now >= this.#due ? 0 : requestAnimationFrame(frame);
      this.#draw();
      if (this.#request) return;
      if (work instanceof Thought) this.#conclude(work.move);
      else if (this.#scene.remark) say(this.#scene.remark);
    };
    this.#request = requestAnimationFrame(frame);
  }

  /** @param {Move | undefined} move */
  #conclude(move) {
    const { purpose } = this.#scene;
    if (move && purpose === "reply") this.#play(this.#proofsMove ?? move.name);
    else if (move && purpose === "hint") say(`Try ${move.name}. ${this.#finding()}`.trim());
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }

  #moveNow() {
    if (this.#scene.purpose !== "reply" || !this.#request) this.#start("reply");
    this.#due = 0;
    const { thought } = this.#scene;
    if (thought) thought.time = Math.min(thought.time, Math.max(thought.elapsed, HURRIED));
  }

  #pause() {
    if (this.#request) this.#stop();
    else if (this.#scene.work) this.#run(this.#scene.work);
    this.#draw();
  }

  #finding() {
    const { state, verdict } = this.#scene.verdict;
    return { proved: `Proved: ${verdict}. `, guess: `Guess: ${verdict}. `, over: "", idle: "" }[
      state
    ];
  }

  #draw() {
    const [match, scene] = [this.match, this.#scene];
    const { purpose, survey } = scene;
    const isRunning = this.#request !== 0;
    const isThinking = purpose === "reply" && isRunning && !match.mustPass;
    const status = find("status", HTMLElement);
    status.className =
      SIDES[match.result ? (match.result.winner ?? -1) : match.position.mover] ?? "";
    status.dataset.state = purpose === "reply" && isRunning ? "waiting" : "ready";
    setText("status", isThinking ? "plybound is thinking" : match.status);
    find("note", HTMLElement).classList.toggle("explaining", scene.remark !== "");
    setText("note", scene.note);

    enable("hint", match.isHumansTurn && !(purpose === "hint" && isRunning));
    enable("now", !match.result && !match.isHumansTurn);
    enable("undo", match.lastChoice >= 0);
    enable("pause", survey?.finished === false);
    setText("pause", survey?.finished === false && !isRunning ? "Go on" : "Pause");

    this.#board.annotate();
    drawPanel(scene);
  }
}
