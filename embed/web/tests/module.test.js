// The WebAssembly modules and the page's logic, on their own and beside the `plybound` command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Library, MODULES } from "../page/core.js";
import { Findings } from "../page/findings.js";
import { LOOKS } from "../page/games.js";
import { Match } from "../page/match.js";
import { readProof } from "../page/proof.js";
import { Searches } from "../page/searches.js";
import { Survey } from "../page/survey.js";
import { Thought } from "../page/thought.js";
import { stopTheClock } from "./clock.js";
import { askCommand, runCommand, writeProof } from "./command.js";

const KIB = 1024;
const SMALL = ["domineering", "connect4", "checkers"];
const SOLVER = "solver";
const VERDICTS = ["loss", "draw", "win"];
const bytesOf = (file) => readFileSync(new URL(`../page/${file}`, import.meta.url));
const library = await Library.load(bytesOf);
stopTheClock();

function matchAfter(game, start, moves = "") {
  const match = new Match(library, game, start);
  match.playAll(moves);
  return match;
}

/** The position after the first legal move, so many times over. */
function afterFirstMoves(game, plies) {
  const match = matchAfter(game);
  while (match.at < plies) match.play(match.position.moves[0].name);
  return match.position.text;
}

function search(game, position, { memory = 32 * KIB, level = 10, ...options }, visits = 1000) {
  const core = library.open(game, library.spell(game, position), memory, level === SOLVER);
  core.restart({ level: level === SOLVER ? 10 : level, ...options });
  while (core.step(visits));
  return core.report();
}

const searchesFor = ({ game, start }, memory = 2048 * KIB) =>
  new Searches(library, game, start.text, memory, new Findings());

/** Runs work to its end, as if each frame took `interval` milliseconds. */
function finish(work, interval = 0) {
  while (!work.finished) work.advance(interval);
  return work;
}

test("each module is within its size, and imports nothing", (t) => {
  for (const name of MODULES) {
    const bytes = bytesOf(`${name}.wasm`);
    t.diagnostic(`${name}.wasm: ${bytes.length} bytes`);
    assert(
      bytes.length <= (SMALL.includes(name) ? 64 : 128) * KIB,
      `${name}: ${bytes.length} bytes`,
    );
    assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), [], name);
  }
});

const MIDDLE_GAME = "44444132226555";
const WIDE = `${"#".repeat(12)}/`.repeat(6) + "....####..../".repeat(2) + "....#######.";
for (const [game, position, memory, level, nodes] of [
  ["domineering", "5x5", 32 * KIB, SOLVER],
  ["domineering", "7x7", 32 * KIB, SOLVER],
  ["domineering", "8x8", 1024 * KIB, SOLVER],
  ["domineering", "5x6 R", 32 * KIB, 10],
  ["domineering", "8x8", 1024 * KIB, 10, 30_000],
  ["domineering", "7x7", 32 * KIB, 5],
  ["domineering", "10x10", 1024 * KIB, 10, 3000],
  ["domineering", "11x12", 1024 * KIB, 10, 1000],
  ["connect4", "5x4", 32 * KIB, SOLVER],
  ["connect4", "12x4 1,1,11", 32 * KIB, 10, 3000],
  ["connect4", MIDDLE_GAME, 32 * KIB, SOLVER],
  ["connect4", MIDDLE_GAME, 1024 * KIB, 10],
  ["connect4", "start", 32 * KIB, 10, 100_000],
  ["connect4", "4453", 32 * KIB, 2],
  ["checkers", "start", 32 * KIB, 7],
  ["checkers", "start", 1024 * KIB, 10, 200_000],
  ["reversi", "f5d6", 32 * KIB, 10, 50_000],
  ["reversi", "4x4", 32 * KIB, SOLVER],
  ["reversi", afterFirstMoves("reversi", 51), 1024 * KIB, 10],
]) {
  const method = level === SOLVER ? "the solver" : `level ${level}`;
  test(`${method} equals the command on ${game} ${position} in ${memory / KIB} KiB`, () => {
    const ours = search(game, position, { memory, level, nodes, seed: 7 });
    const [verb, ...options] =
      level === SOLVER ? ["solve"] : ["best", "--level", level, "--seed", 7];
    if (nodes) options.push("--nodes", nodes);
    const host = askCommand(verb, game, position, "--table", ours.tableBytes, ...options);
    assert.deepEqual(
      [VERDICTS[ours.proved + 1], ours.nodes, ours.line[0].name, ours.depth ?? null],
      [host.proved ? host.verdict : undefined, host.nodes, host.move, host.depth],
    );
  });
}

for (const [game, position] of [
  ["domineering", "5x5"],
  ["domineering", ".#.../.#.../...../..... R"],
  ["domineering", WIDE],
  ["connect4", "4444413222655521137"],
  ["connect4", "44444132226555211377"],
  ["checkers", "W:WK15,K18:B3,8"],
  ["reversi", "4x4"],
  ["reversi", afterFirstMoves("reversi", 51)],
]) {
  test(`a survey of ${game} ${position} equals the command's, in little memory`, () => {
    const match = matchAfter(game, position);
    const searches = searchesFor(match, 64 * KIB);
    const { findings } = searches;
    const { entries } = finish(new Survey(searches, match));
    const measure = game === "reversi" ? "margin" : "plies";
    const option = game === "reversi" ? "--margin" : "--distance";
    const host = askCommand("solve", game, position, "--all-moves", option);
    const ours = (finding) => [VERDICTS[finding.proved + 1], finding.proved && finding[measure]];
    const theirs = (answer) => [answer.verdict, answer[measure] ?? 0];
    assert.deepEqual(
      Object.fromEntries(entries.map(({ turn }) => [turn.move.name, ours(findings.ofMove(turn))])),
      Object.fromEntries(host.moves.map((answer) => [answer.move, theirs(answer)])),
    );
    const root = findings.of(match.position);
    assert.deepEqual(ours(root), theirs(host));
    assert.deepEqual(theirs(host.moves.find(({ move }) => move === root.move)), theirs(host));
  });
}

test("a survey is of the position alone, whatever was played and searched before it", () => {
  for (const moves of [
    "18-22 3-8",
    "18-22 3-8 22-18 8-3",
    "18-22 3-8 22-18 8-3 18-22 3-8 22-18",
    "15-19 3-8 19-15 8-12",
  ]) {
    const match = matchAfter("checkers", "W:WK15,K18:BK3", moves);
    const searches = searchesFor(match);
    finish(new Thought(searches, match, 10, 300), 16);
    const { entries } = finish(new Survey(searches, match));
    const host = askCommand("solve", "checkers", match.position.text, "--all-moves", "--distance");
    for (const { move, verdict, plies } of host.moves.filter(({ verdict }) => verdict !== "draw")) {
      const ours = searches.findings.ofMove(
        entries.find(({ turn }) => turn.move.name === move).turn,
      );
      assert.deepEqual(
        [VERDICTS[ours?.proved + 1], ours?.plies],
        [verdict, plies],
        `${moves}: ${move}`,
      );
    }
  }
});

test("the engine's history can be put aside and taken up again", () => {
  const moves = ["1-6", "20-16", "6-1", "16-20"];
  const open = () => library.open("checkers", "W:WK1,K32:BK20");
  const searched = (core, line) => {
    core.goTo(line);
    core.restart({ nodes: 3000 });
    while (core.step(1000));
    return core.report(12);
  };
  const [alone, remembering] = [searched(open(), []), searched(open(), moves)];
  assert.notDeepEqual(alone, remembering);
  for (const [changes, expected] of [
    [[false], alone],
    [[false, true], remembering],
  ]) {
    const core = open();
    for (const keeps of changes) {
      core.goTo(moves);
      core.keepHistory(keeps);
    }
    assert.deepEqual(searched(core, moves), expected);
  }
});

test("all that is carried along a game with errors in it is true", () => {
  for (const [game, start] of [
    ["domineering", "5x5"],
    ["connect4", "4444413222655521137"],
    ["reversi", "4x4"],
  ]) {
    for (let stride = 1; stride <= 4; stride++) {
      const match = matchAfter(game, start);
      const searches = searchesFor(match);
      const { findings } = searches;
      while (!match.result) {
        const { moves, text } = match.position;
        const carried = findings.of(match.position) ?? {};
        const truth = search(game, text, { memory: 1024 * KIB });
        for (const field of ["proved", "plies", "margin"]) {
          if (carried[field] !== undefined) assert.equal(carried[field], truth[field], text);
        }
        const thought = finish(new Thought(searches, match, 10, 1000));
        const errs = match.at % stride === 1;
        match.play((errs ? moves[stride % moves.length] : thought.move).name);
        findings.follow(match.record.at(-1));
        if (!errs) assert.equal(findings.of(match.position).proved, 0 - truth.proved, text);
      }
    }
  }
});

test("a proof outlasts any reply, and a search with no time still keeps the win", () => {
  const match = matchAfter("domineering", "8x8");
  const searches = searchesFor(match);
  const proving = new Thought(searches, match, 10, 60_000);
  proving.advance(250);
  proving.elapsed = 1000;
  match.play(finish(proving).move.name);
  assert.equal(proving.stages.at(-1).proved, true);
  for (const { name } of match.position.moves.filter((_, index) => index % 9 === 0)) {
    match.at = 1;
    match.play(name);
    match.turns.forEach((turn) => searches.findings.follow(turn));
    assert.equal(searches.findings.of(match.position).proved, 1);
    const { after } = match.turnBy(finish(new Thought(searches, match, 10, 0), 10).move.name);
    assert.equal(
      search("domineering", after.text, { memory: 1024 * KIB, level: SOLVER }).proved,
      -1,
    );
  }
});

test("a weak level does not play from what full strength has proved", () => {
  const match = matchAfter("domineering", "6x6");
  for (match.seed = 1; match.seed <= 4; match.seed++) {
    const weakMove = (searches) => finish(new Thought(searches, match, 1, 1000)).move.name;
    const searches = searchesFor(match);
    finish(new Thought(searches, match, 10, 1000));
    assert.equal(weakMove(searches), weakMove(searchesFor(match)));
  }
});

test("a thought has no move until it has searched", () => {
  const match = matchAfter("connect4");
  const thought = new Thought(searchesFor(match), match, 10, 0);
  assert.equal(thought.move, undefined);
  assert.equal(finish(thought).report.depth, 1);
});

test("a search goes back further than its module remembers", () => {
  const core = library.open("checkers", "B:WK29:BK4");
  const shuffle = ["4-8", "29-25", "8-4", "25-29"];
  core.goTo(Array.from({ length: 301 }, (_, ply) => shuffle[ply % 4]));
  core.goTo(["4-8", "29-25", "8-12"]);
  assert.equal(core.position().text, "W:WK25:BK12");
});

test("positions are read and refused as the command reads and refuses them", () => {
  const spellings = {
    domineering: [
      "4X5",
      "4 × 5 right",
      ". # .|. . .| H",
      "..#\n...\r\n...",
      "2x64",
      "12x12",
      "1x256 R",
      "16x17",
      "../.",
      "4x4 Q",
      "..é",
    ],
    connect4: [
      "[4, 4, 5, 3]",
      "4 4 5",
      "START",
      "4448",
      "1111111",
      "12121212",
      "0",
      "6 x 5 3342",
      "7x6 44",
      "12x4 1,1,11",
      "11x11",
      `${". . . . . . .\n".repeat(5)}. . . X O . .\n1 2 3 4 5 6 7`,
      `${"......./".repeat(4)}X....../O......`,
      `x,o,${"b,".repeat(40)}win`,
      `{"board": [${"0, ".repeat(41)}1], "mark": 2}`,
      "4x2 .O../.XX.",
    ],
    checkers: ['[FEN "w:b1-4:wK21,22."]', "B:W21-32:B1-12:H0:F1", "W:W33:B1", "W:W5:B5", "X:W5:B9"],
    reversi: [
      "6x6",
      "1. F5 D6 2. C3",
      "---- -OX- -XO- ---- black",
      "5x5",
      "f5f5",
      "XO- X",
      "-----OX--XO----- X b1 a1",
      '[Event "Club"]\n1. F5 D6\n2. C3 1-0',
      "(;GM[Othello]BO[4 -----O*--*O----- *]B[b1//0.1];)",
    ],
  };
  for (const [game, texts] of Object.entries(spellings)) {
    for (const text of texts) {
      const run = runCommand("moves", game, text);
      if (run.status === 0) {
        const { position, moves } = JSON.parse(run.stdout);
        const ours = matchAfter(game, text).position;
        assert.equal(ours.text, position);
        assert.deepEqual(
          ours.moves.map(({ name }) => name),
          moves.map(({ move }) => move),
        );
      } else {
        assert.throws(
          () => matchAfter(game, text),
          ({ message }) => message.length > 10 && run.stderr.includes(message),
          run.stderr,
        );
      }
    }
  }
});

test("typed moves are read loosely, and a bad one is named", () => {
  assert.deepEqual(matchAfter("checkers", "B:W14,23,32:B9", "1. 9x27, 32x23").played, [
    "9x18x27",
    "32x23",
  ]);
  assert.deepEqual(matchAfter("domineering", "4x4", "1.B1B2").played, ["b1-b2"]);
  assert.equal(matchAfter("reversi", "start", "d3 c3 b3 b2 f5 a3 a1 c1 e3").played[8], "pass");
  assert.throws(() => matchAfter("connect4", "start", "4 9"), /move 2, “9”, is not a legal move/);
  assert.throws(() => matchAfter("connect4", "121212", "1 2"), /move 2, “2”, comes after/);
  assert.throws(() => matchAfter("connect4", "start", "1 ".repeat(10_001)), /more than 10000/);
  assert.throws(() => matchAfter("connect4", " ".repeat(65_537)), /longer than 65536 bytes/);
});

test("moves may be run together, numbered, annotated and closed with a result", () => {
  for (const [game, start, texts, moves] of [
    ["connect4", "start", ["4453", "44 53 1-0", "[4, 4, 5, 3]", "1. 4 4 2.5 2... 3 *"], "4 4 5 3"],
    ["connect4", "12x4", ["11 1"], "11 1"],
    ["reversi", "start", ["f5d6c3", "1.F5D6 2.C3 0-1", "f5d6 c3 33-31"], "f5 d6 c3"],
    [
      "reversi",
      "start",
      ["d3c3b3b2f5a3a1c1e3", "d3c3b3b2f5a3a1c1PAe3"],
      "d3 c3 b3 b2 f5 a3 a1 c1 pass e3",
    ],
    [
      "checkers",
      "start",
      ["1. 11-15 23-19 1-0", "1. 11-15! {a, b} 1. ... 23-19?! 1/2-1/2"],
      "11-15 23-19",
    ],
    ["domineering", "4x4", ["b1-b2 0-1\n"], "b1-b2"],
  ]) {
    for (const text of texts)
      assert.equal(matchAfter(game, start, text).played.join(" "), moves, text);
  }
  for (const text of ["4 4 5 3.", "4 4 5. 3", "4. 5. 6", "1. 4 4 2. 5 3."]) {
    assert.throws(
      () => matchAfter("connect4", "start", text),
      /could be a move or the number/,
      text,
    );
  }
  assert.throws(() => matchAfter("connect4", "start", "4483"), /move 3, “8”, is not a legal/);
  assert.throws(() => matchAfter("checkers", "start", "11-15 1-0 23-19"), /move 2, “1-0”/);
});

test("how a search is sliced changes nothing", () => {
  for (const level of [SOLVER, 10]) {
    const sliced = (visits) => search("domineering", "5x5", { level }, visits);
    assert.equal(sliced(1).proved, -1);
    assert.deepEqual(sliced(1), sliced(1_000_000));
  }
});

test("bad settings are refused by name", () => {
  for (const [settings, cause] of [
    [{ level: 11 }, /levels run/],
    [{ memory: 100 }, /too little memory/],
    [{ memory: 2 ** 32 - 1 }, /cannot supply/],
    [{ memory: 2 ** 32 + 32 * KIB }, /memory must be a whole number/],
    [{ level: NaN }, /level must be a whole number/],
    [{ nodes: -1 }, /nodes must be a whole number/],
    [{ seed: 2 ** 53 }, /seed must be a whole number/],
  ]) {
    assert.throws(() => search("domineering", "4x4", settings), cause);
  }
  assert.throws(() => library.spell("chess", "start"), /no such game/);
  assert.throws(() => library.open("connect4", "9"), /not a position/);
  const core = library.open("connect4", "1212121");
  assert.throws(() => core.play("3"), /not a legal move/);
  assert.equal(core.position().outcome, -1);
});

test("no number wraps at 32 bits", () => {
  const solve = (nodes) => search("domineering", "6x6", { level: SOLVER, nodes });
  assert.equal(solve(5).nodes, 5);
  assert.deepEqual(solve(2 ** 32 + 5), solve(0));
  const moves = (first) =>
    [0, 1, 2, 3].map(
      (seed) => search("domineering", "6x6", { level: 1, seed: first + seed }).line[0],
    );
  assert.notDeepEqual(moves(2 ** 32), moves(0));
  assert.throws(() => library.open("connect4", "start").step(2 ** 32), /visits must be a whole/);
});

test("a pass is not the person's to choose or to take back", () => {
  const match = matchAfter("reversi", "start", "d3 c3 b3 b2 f5 a3 a1 c1");
  assert.deepEqual([match.status, match.isHumansTurn], ["You must pass", false]);
  match.play("pass");
  match.play(match.position.moves[0].name);
  assert.equal(match.lastChoice, 6);
});

test("a match knows who has won, and which discs did it", () => {
  const match = matchAfter("connect4", "start", "7 1 7 1 7 1 7");
  assert.equal(match.status, "You win");
  const winning = LOOKS.connect4.pieces(match).filter((piece) => piece.winning);
  assert.deepEqual(
    winning.flatMap(({ cells }) => cells),
    [20, 27, 34, 41],
  );
  assert.equal(matchAfter("connect4", "start", "1 2 1 2 1 2 3 2").status, "plybound wins");
});

test("checkers is drawn when a position stands for the third time", () => {
  const match = matchAfter("checkers", "B:WK29:BK4", "4-8 29-25 8-4 25-29 ".repeat(2));
  assert.deepEqual([match.status, match.isHumansTurn], ["A draw by repetition", false]);
  match.analysing = true;
  assert.equal(match.status, "Black to move");
  match.analysing = false;
  match.at -= 1;
  assert.equal(match.result, undefined);
});

const sample = (name) =>
  readFileSync(new URL(`../../../tests/data/proofs/${name}.proof`, import.meta.url), "utf8");

test("a plain proof's moves win against every defence", async () => {
  for (const [text, prover] of [
    [writeProof("domineering", "4x4", "--plain"), 0],
    [writeProof("reversi", "4x4", "--plain", "--margin"), 1],
    [sample("v1/domineering-loss"), 1],
    [sample("v1/checkers-loss"), 1],
  ]) {
    const { game, start, moves } = await readProof(library, text);
    const rules = library.open(game, start);
    const seen = new Set();
    const walk = (line) => {
      rules.goTo(line);
      const { outcome, identity, moves: legal } = rules.position();
      const proves = line.length % 2 === prover;
      if (outcome !== undefined) return assert.equal(outcome, proves ? 1 : -1);
      if (seen.has(identity)) return;
      seen.add(identity);
      const names = proves ? [moves.get(identity)] : legal.map(({ name }) => name);
      for (const name of names) walk([...line, name]);
    };
    walk([]);
    assert(seen.size > 1);
  }
});

test("a proof file is read however it was saved, and a broken one is refused by line", async () => {
  const text = sample("v1/connect4-draw-tuned");
  const untidy = `\ufeff\r\n${text.replaceAll(" ", " \t").replaceAll("\n", " \r\n\r\n")}`;
  assert.deepEqual(await readProof(library, untidy), await readProof(library, text));
  for (const [name, cause] of Object.entries({
    "bad-position": /line 3: /,
    empty: /line 1: the file is empty/,
    "future-version": /line 1: .*version/,
    "illegal-move": /line \d+: “.*” is not a legal move/,
    "missing-basis": /line 5: .*“basis”/,
    "move-after-the-end": /is not a legal move/,
    "not-a-proof": /line 1: .*“plybound-proof”/,
    "skipped-ply": /has not reached ply/,
    "text-after-the-end": /after the “end” line/,
    "truncated-in-the-last-line": /“end \d+”/,
    truncated: /cut short/,
    "unknown-game": /line 2: game is/,
    "unknown-verdict": /line 4: verdict is/,
  })) {
    await assert.rejects(readProof(library, sample(`bad/${name}`)), cause, name);
  }
  await assert.rejects(readProof(library, sample("v4/domineering-sums")), /proof by sums/);
});

test("a proof that is cut anywhere, or is in parts, is refused as such", async () => {
  for (const text of [sample("v1/domineering-loss"), sample("v2/reversi-margin-tuned")]) {
    const whole = text.trimEnd();
    const lengths = [...whole].map((_, length) => length).slice(1);
    for (const length of [...lengths.slice(0, 200), ...lengths.slice(-30)]) {
      await assert.rejects(readProof(library, whole.slice(0, length)), /cut short/, `${length}`);
    }
  }
  const saved = `${sample("v1/domineering-loss").split("-c")[0]}\n`;
  await assert.rejects(readProof(library, saved), /cut short/);
  const root = sample("v3/domineering-win/root");
  for (const text of [root, root.replace("basis", "only mover\nbasis")]) {
    await assert.rejects(readProof(library, text), /belongs to a proof in parts/);
  }
});
