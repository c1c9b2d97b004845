// Brings games to the table: from the address, the settings, a typed position or a proof file.

import { addressOf, readAddress, recall, remember, writeAddress } from "./address.js";
import { GAMES, Library } from "./core.js";
import { find, onPress, setText } from "./dom.js";
import { LOOKS } from "./games.js";
import { Match } from "./match.js";
import { dismissNotices, tell, warn } from "./notices.js";
import { MOST_PROOF_BYTES, readProof } from "./proof.js";
import { choose, isSetting, readSettings, setting, writeSettings } from "./settings.js";
import { SetupFields } from "./setup.js";
import { Table } from "./table.js";
import { causeOf, quoted } from "./text.js";

/** @import { GameName } from "./core.js" */
/** @import { Proof } from "./proof.js" */

const fileField = find("file", HTMLInputElement);
const chosenGame = () => /** @type {GameName} */ (setting("game"));

/**
 * Unlike `Blob.text`, this reads UTF-16 too.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

class Page {
  #setup = new SetupFields();
  /** Whether the address is a link that could not be read, which Back should still find. */
  #isLinkBad = false;
  #library;
  #table;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    const first = new Match(library, "domineering");
    this.#table = new Table(library, first, ({ dropsMoves, isPersons }) => {
      dismissNotices({ keepsFaults: !isPersons });
      this.#save(dropsMoves);
    });

    window.onpopstate = () => this.#openAddress();
    // The game's tabs belong to the settings but stand outside their form, so it misses their events.
    document.oninput = ({ target }) => {
      dismissNotices();
      if (isSetting(target)) this.#onSetting(target);
    };
    // A setting that kept the focus after a click would take the arrow keys from the moves.
    document.onclick = ({ target, detail }) => {
      if (detail > 0 && isSetting(target)) target.blur();
    };
    onPress("new", () => this.#newGame());
    onPress("copy-moves", () => this.#copy("The moves are", this.#fields().get("moves") ?? ""));
    onPress("copy-link", () => this.#copy("The link is", addressOf(this.#fields())));
    onPress("open-proof", () => fileField.click());
    onPress("close-proof", () => this.#closeProof());
    fileField.onchange = () => this.#openProof();

    const form = find("setup", HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#setUp(event.submitter?.id === "play-here" ? "play" : "analyse");
    };
  }

  async begin() {
    const text = recall("proof");
    const proof = text ? await readProof(this.#library, text).catch(() => undefined) : undefined;
    this.#setProof(proof, recall("proof name"));
    this.#openAddress();
  }

  #openAddress() {
    const fields = readAddress();
    this.#setup.withdraw();
    const faults = readSettings(fields);
    const { match, fault } = this.#read(fields);
    if (fault) faults.push(fault);
    this.#seat(match);
    this.#isLinkBad = faults.length > 0;
    if (!this.#isLinkBad) return this.#save(false);
    this.#setup.show(match);
    if (fault) this.#setup.offer(fields.get("position") ?? "", fields.get("moves") ?? "");
    warn("fault", `This link cannot all be read: ${faults.join("; ")}.`);
  }

  /**
   * As much of a game as can be read.
   * @param {URLSearchParams} fields
   */
  #read(fields) {
    let match = new Match(this.#library, chosenGame());
    try {
      const [position, at] = [fields.get("position"), fields.get("at")];
      if (position !== null) match = this.#readPosition(position);
      match.playAll(fields.get("moves") ?? "");
      if (at !== null && !(/^\d+$/.test(at) && Number(at) <= match.at)) {
        throw new Error(`at is ${quoted(at)}, and must be a number from 0 to ${match.at}`);
      }
      match.at = Number(at ?? match.at);
      return { match };
    } catch (error) {
      return { match, fault: causeOf(error) };
    }
  }

  /** @param {string} text */
  #readPosition(text) {
    try {
      return new Match(this.#library, chosenGame(), text.trim());
    } catch (cause) {
      const [other, ...more] = GAMES.filter((game) => {
        try {
          return this.#library.spell(game, text.trim());
        } catch {
          return false;
        }
      });
      const advice = other && more.length === 0 ? `. It would do for ${LOOKS[other].title}` : "";
      throw new Error(causeOf(cause) + advice, { cause });
    }
  }

  /** @param {Match} match */
  #seat(match) {
    const look = LOOKS[match.game];
    match.analysing = setting("mode") === "analyse";
    match.humanStarts = setting("starts") === "you";
    Object.assign(document.body.dataset, { game: match.game, mode: setting("mode") });
    find("boards", HTMLElement).hidden = look.boards.length === 0;
    for (const input of find("boards", HTMLElement).querySelectorAll("input")) {
      const label = /** @type {HTMLElement} */ (input.parentElement);
      label.hidden = !look.boards.includes(input.value);
      input.checked =
        !label.hidden && this.#library.spell(match.game, input.value) === match.start.text;
    }
    setText("level-shown", setting("level"));
    dismissNotices();
    this.#table.seat(match);
  }

  /** The whole state of the page. */
  #fields() {
    const { game, start, record, at } = this.#table.match;
    const fields = writeSettings();
    if (start.text !== this.#library.spell(game, LOOKS[game].start))
      fields.set("position", start.text);
    if (record.length > 0) fields.set("moves", record.map(({ move }) => move.name).join(" "));
    if (at < record.length) fields.set("at", String(at));
    return fields;
  }

  /** @param {boolean} isNewEntry Whether something is lost that Back should bring again. */
  #save(isNewEntry) {
    const { match } = this.#table;
    const fields = this.#fields();
    writeAddress(fields, isNewEntry || this.#isLinkBad);
    this.#isLinkBad = false;
    remember(match.game, String(fields));
    this.#setup.show(match);
  }

  /** @param {Match} match */
  #change(match) {
    this.#seat(match);
    this.#save(true);
  }

  /** @param {HTMLInputElement} input */
  #onSetting({ name, value }) {
    if (name === "game") {
      // Each game comes back as it was left, with the same player on each side.
      const fields = new URLSearchParams(recall(value));
      for (const kept of ["mode", "starts"]) choose(kept, fields.get(kept) ?? setting(kept));
      this.#change(this.#read(fields).match);
    } else if (name === "board") this.#change(new Match(this.#library, chosenGame(), value));
    else if (name === "mode") this.#change(this.#table.match);
    else if (name === "starts") this.#swapSides();
    else {
      setText("level-shown", setting("level"));
      this.#table.onSetting(name);
      this.#save(false);
    }
  }

  /** A game that has ended keeps its winner, so the sides swap for the next one. */
  #swapSides() {
    const { match } = this.#table;
    if (match.result) return this.#change(new Match(this.#library, match.game, match.start.text));
    match.dropLaterMoves();
    this.#change(match);
  }

  #newGame() {
    const { match, proof } = this.#table;
    const isProofs = proof?.game === match.game && proof.start === match.start.text;
    const isKept = isProofs || find("boards", HTMLElement).querySelector(":checked");
    this.#change(new Match(this.#library, match.game, isKept ? match.start.text : undefined));
  }

  /** @param {"play" | "analyse"} mode */
  #setUp(mode) {
    const { position, moves } = this.#setup;
    let match;
    try {
      match = this.#readPosition(position || LOOKS[chosenGame()].start);
      match.playAll(moves);
    } catch (error) {
      return warn("message", `That cannot be set up: ${causeOf(error)}.`);
    }
    // The position on the board keeps the moves that led to it, and those that followed.
    const current = this.#table.match;
    const lineOf = (/** @type {Match} */ { start, played }) => [start.text, ...played].join();
    if (lineOf(match) === lineOf(current)) match = current;
    else if (
      match.start.text === current.position.text &&
      match.start.text !== current.start.text
    ) {
      match = current;
      match.playAll(moves);
    }
    this.#setup.release();
    choose("mode", mode);
    match.analysing = mode === "analyse";
    if (mode === "play" && !match.result) {
      choose("starts", match.position.mover === match.start.mover ? "you" : "plybound");
      match.dropLaterMoves();
    }
    this.#change(match);
    find("play", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} subject
   * @param {string} text
   */
  async #copy(subject, text) {
    if (!text) return tell("There are no moves to copy.");
    try {
      await navigator.clipboard.writeText(text);
      tell(`${subject} copied.`);
    } catch {
      tell(`This browser does not let the page copy, so here it is: ${text}`);
    }
  }

  async #openProof() {
    const [file] = fileField.files ?? [];
    if (!file) return;
    tell(`Reading ${quoted(file.name)}…`);
    fileField.disabled = true;
    try {
      if (file.size > MOST_PROOF_BYTES)
        throw new Error(`it is larger than ${MOST_PROOF_BYTES >> 20} MiB`);
      const text = await textOf(file);
      const proof = await readProof(this.#library, text);
      this.#setProof(proof, file.name);
      choose("game", proof.game);
      choose("mode", "play");
      choose("starts", proof.verdict === "win" ? "plybound" : "you");
      this.#change(new Match(this.#library, proof.game, proof.start));
      remember("proof name", file.name);
      find("play", HTMLElement).scrollIntoView({ block: "nearest" });
      if (!remember("proof", text))
        warn("fault", "The browser has no room to keep this file over a reload.");
    } catch (error) {
      warn("message", `${quoted(file.name)} cannot be opened: ${causeOf(error)}.`);
    }
    fileField.disabled = false;
    // Or the same file could not be chosen again.
    fileField.value = "";
  }

  #closeProof() {
    remember("proof", "");
    this.#setProof(undefined, "");
    this.#seat(this.#table.match);
  }

  /**
   * @param {Proof | undefined} proof
   * @param {string} name Of its file.
   */
  #setProof(proof, name) {
    this.#table.proof = proof;
    find("proof", HTMLElement).hidden = !proof;
    if (!proof) return;
    setText(
      "claim",
      `${quoted(name)} claims a ${proof.verdict} for the player to move in ` +
        `${LOOKS[proof.game].title} ${quoted(proof.start)}. From there plybound plays the file's moves. ` +
        "The page does not check the claim: the command “plybound verify” does.",
    );
  }
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file} did not load (status ${response.status})`);
  return response.arrayBuffer();
}

await new Page(await Library.load(download)).begin();
