// A match in play: whose turn it is, what is being searched, and all that shows it.

import { Board } from "./board.js";
import { FULL_STRENGTH } from "./core.js";
import { SIDES, enable, find, onPress, setText } from "./dom.js";
import { Findings } from "./findings.js";
import { LOOKS } from "./games.js";
import { drawChoices, drawPanel } from "./panel.js";
import { drawRecord, followRecord } from "./record.js";
import { Searches } from "./searches.js";
import { memoryBytes, setting } from "./settings.js";
import { Survey } from "./survey.js";
import { causeOf } from "./text.js";
import { Thought } from "./thought.js";
import { describeMove, describePosition } from "./words.js";

/** @import { GameName, Library, Move } from "./core.js" */
/** @import { Match } from "./match.js" */
/** @import { Proof } from "./proof.js" */

/** Milliseconds before a reply, so that it can be told from the move that it answers. */
const PAUSE = 450;
/** The time of a search that nobody waits for: of a forced move, or of how the person stands. */
const GLANCE = 300;
/** The least time that a search has, however soon it is cut short. */
const HURRIED = 100;

/** @param {string} text */
const say = (text) => setText("spoken", text);

export class Table {
  /** @type {Proof | undefined} The proof file whose moves plybound follows. */
  proof;
  /** @type {Thought | Survey | undefined} The search under way, or the last one. */
  #work;
  /** @type {"reply" | "hint" | "glance" | "survey" | undefined} What that is or was for. */
  #purpose;
  /** The frame that has been asked for; 0 when nothing is under way. */
  #request = 0;
  /** When a reply may be played. */
  #due = 0;
  /** @type {Searches | undefined} */
  #searches;
  /** What they were opened for. */
  #opened = "";
  /** @type {Partial<Record<GameName, Findings>>} */
  #findingsByGame = {};
  #library;
  #onChange;
  #board;

  /**
   * @param {Library} library
   * @param {Match} match Nothing is searched until it is `seat`ed.
   * @param {(dropsMoves: boolean) => void} onChange Told of each move and each step.
   */
  constructor(library, match, onChange) {
    this.#library = library;
    this.#onChange = onChange;
    this.match = match;
    this.#board = this.#makeBoard();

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
    const [work, purpose] = [this.#work, this.#purpose];
    if (!purpose || (work && !this.#request)) return;
    if (name === "time" && work instanceof Thought) work.time = this.#timeFor(purpose);
    else if (name === "memory" || purpose === "reply") this.#start(purpose);
  }

  get #findings() {
    return (this.#findingsByGame[this.match.game] ??= new Findings());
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
      explain: (text) => this.#explain(text),
    });
  }

  /** @param {string} text It takes the place of the rules until the position changes. */
  #explain(text) {
    find("note", HTMLElement).classList.toggle("explaining", text !== "");
    setText("note", text || LOOKS[this.match.game].rules(this.match));
    if (text) say(text);
  }

  /** @param {number} at */
  #goTo(at) {
    this.match.at = at;
    this.#resume();
    this.#onChange(false);
  }

  /** @param {string} name */
  #play(name) {
    const { match } = this;
    const [player, next] = [match.nameOf(match.position.mover), match.record[match.at]];
    const isReply = this.#purpose === "reply" && !match.isHumansTurn && !match.mustPass;
    const keepsThought =
      isReply && this.#work instanceof Thought && this.#work.isFullStrength && !this.#proofsMove;
    const source = this.#proofsMove
      ? "is the file's move."
      : "is not in the file: plybound searched for it.";
    const note = isReply && this.#followsProof ? `${name} ${source}` : "";
    match.play(name);
    this.#resume({ animate: true, keepsThought });
    this.#explain(name === "pass" ? `${player} had no move, and passed.` : note);
    say(`${player} played ${name}. ${isReply ? this.#finding() : ""}${match.status}.`);
    this.#onChange(next !== undefined && (!match.analysing || next.move.name !== name));
  }

  /** Takes up the position on the board. */
  #resume({ animate = false, keepsThought = false } = {}) {
    const { match } = this;
    this.#stop();
    for (const turn of match.turns) this.#findings.follow(turn);
    this.#board.draw({ animate });
    drawRecord(match);
    this.#explain("");
    say(`${match.status}.`);

    if (match.result) this.#work = this.#purpose = undefined;
    else if (!match.isHumansTurn && match.isAtTheEnd) this.#start("reply");
    else if (match.analysing) this.#start("survey");
    // A weak level's opinion is not worth showing, so a search at full strength takes its place.
    else if (!keepsThought) this.#start("glance");
    this.#draw();
  }

  /** @param {string} purpose */
  #timeFor(purpose) {
    const isSettled =
      this.match.position.moves.length === 1 || (purpose === "reply" && this.#proofsMove);
    return purpose === "glance" || isSettled ? GLANCE : 1000 * Number(setting("time"));
  }

  /** @param {"reply" | "hint" | "glance" | "survey"} purpose */
  #start(purpose) {
    const { match } = this;
    this.#stop();
    this.#purpose = purpose;
    this.#due = purpose === "reply" ? performance.now() + PAUSE : 0;
    const isWeak = purpose === "reply" && !this.#followsProof && !match.analysing;
    const level = isWeak ? Number(setting("level")) : FULL_STRENGTH;
    try {
      const searches = this.#openSearches();
      this.#work =
        purpose === "survey"
          ? new Survey(searches, match)
          : new Thought(searches, match, level, this.#timeFor(purpose));
      this.#run(this.#work);
    } catch (error) {
      this.#work = undefined;
      this.#explain(`plybound cannot search: ${causeOf(error)}.`);
    }
    this.#draw();
  }

  #openSearches() {
    const { game, start } = this.match;
    const wanted = `${game} ${start.text} ${memoryBytes()}`;
    if (wanted !== this.#opened || !this.#searches) {
      // The old memory is let go first.
      this.#searches = this.#work = undefined;
      this.#searches = new Searches(this.#library, game, start.text, memoryBytes(), this.#findings);
      this.#opened = wanted;
      this.#explain("");
    }
    return this.#searches;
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
      if (!this.#request && work instanceof Thought) this.#conclude(work.move);
    };
    this.#request = requestAnimationFrame(frame);
  }

  /** @param {Move | undefined} move */
  #conclude(move) {
    if (move && this.#purpose === "reply") this.#play(this.#proofsMove ?? move.name);
    else if (move && this.#purpose === "hint") say(`Try ${move.name}. ${this.#finding()}`.trim());
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }

  #moveNow() {
    if (this.#purpose !== "reply" || !this.#request) this.#start("reply");
    this.#due = 0;
    const work = this.#work;
    if (work instanceof Thought) work.time = Math.min(work.time, Math.max(work.elapsed, HURRIED));
  }

  #pause() {
    if (this.#request) this.#stop();
    else if (this.#work) this.#run(this.#work);
    this.#draw();
  }

  #describe() {
    const isWeak = this.#work instanceof Thought && !this.#work.isFullStrength;
    const finding = this.#findings.of(this.match.position);
    return describePosition(this.match, finding, isWeak ? undefined : this.#work);
  }

  #finding() {
    const { state, verdict } = this.#describe();
    return { proved: `Proved: ${verdict}. `, guess: `Guess: ${verdict}. `, over: "", idle: "" }[
      state
    ];
  }

  #draw() {
    const [match, work, purpose] = [this.match, this.#work, this.#purpose];
    const isRunning = this.#request !== 0;
    const isThinking = purpose === "reply" && isRunning && !match.mustPass;
    const status = find("status", HTMLElement);
    status.className =
      SIDES[match.result ? (match.result.winner ?? -1) : match.position.mover] ?? "";
    status.dataset.state = purpose === "reply" && isRunning ? "waiting" : "ready";
    setText("status", isThinking ? "plybound is thinking" : match.status);

    enable("hint", match.isHumansTurn && !(purpose === "hint" && isRunning));
    enable("now", !match.result && !match.isHumansTurn);
    enable("undo", match.lastChoice >= 0);
    const survey = work instanceof Survey ? work : undefined;
    enable("pause", survey?.finished === false);
    setText("pause", survey?.finished === false && !isRunning ? "Go on" : "Pause");

    const isHinting = purpose === "hint" && work instanceof Thought;
    if (isHinting && (work.finished || work.elapsed >= GLANCE)) this.#board.suggest(work.move);
    const labels = survey?.entries.flatMap(({ turn }) => {
      const finding = this.#findings.ofMove(turn);
      return finding ? [{ move: turn.move, ...describeMove(finding) }] : [];
    });
    this.#board.label(labels ?? []);
    drawChoices(survey, this.#findings);
    drawPanel(this.#describe(), work, purpose !== "glance");
  }
}
