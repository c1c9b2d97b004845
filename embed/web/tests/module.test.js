// The WebAssembly module on its own, and beside the `plybound` command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Core, SOLVER } from "../page/core.js";
import { LOOKS } from "../page/games.js";
import { Match } from "../page/match.js";
import { Thought } from "../page/thought.js";

const bytes = readFileSync(new URL("../page/plybound.wasm", import.meta.url));
const module = await WebAssembly.compile(bytes);
const core = await Core.load(module);
const rules = await Core.load(module);
const KIB = 1024;

function matchAfter(game, moves, side = 8) {
  const match = new Match(rules, game, side, 0);
  for (const name of moves.match(/\S+/g) ?? []) match.play(name);
  return match;
}

/** The first legal move, so many times over. */
function firstMoves(game, plies) {
  const match = matchAfter(game, "");
  while (match.turns.length < plies) match.play(match.position.moves[0].name);
  return match.turns.map(({ move }) => move.name).join(" ");
}

function search({ game, side, played }, settings, visits = 1000) {
  core.open({ game, side, played, ...settings });
  while (core.step(visits));
  return core.report();
}

/** A position as the command reads it. */
function spell({ game, turns, position: { cells, columns, mover } }) {
  if (game === "connect4" || game === "reversi")
    return turns.map(({ move }) => move.name).join("") || "start";
  if (game === "domineering") {
    return `${cells.match(new RegExp(`.{${columns}}`, "g")).join("/")} ${"LR"[mover]}`;
  }
  const men = (symbol) =>
    [...cells].flatMap((found, cell) => (found === symbol ? LOOKS.checkers.cellName(cell) : []));
  return `${"BW"[mover]}:W${men("b")}:B${men("a")}`;
}

function askCommand(...words) {
  assert(process.env.PLYBOUND, "PLYBOUND must name the plybound command; embed/web/check sets it");
  const run = spawnSync(process.env.PLYBOUND, [...words.map(String), "--json"], {
    encoding: "utf8",
  });
  assert.equal(run.status, 0, run.stderr ?? run.error);
  return JSON.parse(run.stdout);
}

test("the module fits in 64 KiB and imports nothing", (t) => {
  t.diagnostic(`plybound.wasm: ${bytes.length} bytes of ${64 * KIB}`);
  assert(bytes.length <= 64 * KIB, `${bytes.length} bytes`);
  assert.deepEqual(WebAssembly.Module.imports(module), []);
});

// Below level 10 an evaluation's noise depends on the key's type, which is wider here for
// Domineering and Connect Four, so those levels play other moves than the command's.
const MIDDLE_GAME = "4 4 4 4 4 1 3 2 2 2 6 5 5 5";
for (const [game, side, moves, memory, level, nodes] of [
  ["domineering", 5, "", 32 * KIB, SOLVER],
  ["domineering", 7, "", 32 * KIB, SOLVER],
  ["domineering", 8, "", 1024 * KIB, SOLVER],
  ["domineering", 6, "b1-b2", 32 * KIB, 10],
  ["domineering", 8, "", 1024 * KIB, 10, 30_000],
  ["connect4", 0, MIDDLE_GAME, 32 * KIB, SOLVER],
  ["connect4", 0, MIDDLE_GAME, 1024 * KIB, 10],
  ["connect4", 0, "", 32 * KIB, 10, 100_000],
  ["checkers", 0, "", 32 * KIB, 7],
  ["checkers", 0, "11-15 23-19", 1024 * KIB, 10, 200_000],
  ["reversi", 0, "f5 d6", 32 * KIB, 10, 50_000],
  ["reversi", 0, firstMoves("reversi", 48), 1024 * KIB, 10],
]) {
  const match = matchAfter(game, moves, side);
  const method = level === SOLVER ? "the solver" : `level ${level}`;
  test(`${method} equals the command on ${game} ${spell(match)} in ${memory / KIB} KiB`, (t) => {
    const ours = search(match, { memory, level, nodes, seed: 7 });
    const [verb, ...options] =
      level === SOLVER ? ["solve"] : ["best", "--level", level, "--seed", 7];
    if (nodes) options.push("--nodes", nodes);
    const host = askCommand(verb, game, spell(match), "--table", ours.tableBytes, ...options);
    t.diagnostic(`${ours.nodes} positions`);
    assert.deepEqual(
      [["loss", "draw", "win"][ours.proved + 1], ours.nodes, ours.line[0].name, ours.depth ?? null],
      [host.proved ? host.verdict : undefined, host.nodes, host.move, host.depth],
    );
  });
}

test("how a search is sliced changes nothing", () => {
  for (const level of [SOLVER, 10]) {
    const sliced = (visits) =>
      search(matchAfter("domineering", "", 5), { memory: 32 * KIB, level }, visits);
    assert.equal(sliced(1).proved, -1);
    assert.deepEqual(sliced(1), sliced(1_000_000));
  }
});

test("bad input is refused by name, and the module goes on working", () => {
  const good = { game: "domineering", side: 4, played: [], memory: 32 * KIB, level: SOLVER };
  for (const [change, cause] of [
    [{ game: "chess" }, /no such game/],
    [{ side: 0 }, /1 to 64 squares/],
    [{ side: 9 }, /1 to 64 squares/],
    [{ level: 11 }, /levels run/],
    [{ memory: 100 }, /too little memory/],
    [{ memory: 2 ** 32 - 1 }, /cannot supply/],
    [{ played: [30] }, /no such move/],
    [{ played: [2 ** 32] }, /move must be a whole number/],
    [{ memory: 2 ** 32 + 32 * KIB }, /memory must be a whole number/],
    [{ side: 4.5 }, /side must be a whole number/],
    [{ level: NaN }, /level must be a whole number/],
    [{ nodes: -1 }, /nodes must be a whole number/],
    [{ seed: 2 ** 53 }, /seed must be a whole number/],
  ]) {
    assert.throws(() => core.open({ ...good, ...change }), cause);
    assert.equal(search(good, good).proved, 1);
  }
});

test("no number wraps at 32 bits", () => {
  const match = matchAfter("domineering", "", 6);
  const settings = { memory: 32 * KIB, level: SOLVER };
  assert.equal(search(match, { ...settings, nodes: 5 }).nodes, 5);
  assert.deepEqual(search(match, { ...settings, nodes: 2 ** 32 + 5 }), search(match, settings));
  const scores = (first) =>
    [0, 1, 2, 3].map((seed) => search(match, { ...settings, level: 2, seed: first + seed }).score);
  assert.notDeepEqual(scores(2 ** 32), scores(0));
  assert.throws(() => core.step(2 ** 32), /visits must be a whole number/);
});

test("in Reversi, the margin that is proved is the one that play reaches", () => {
  const match = matchAfter("reversi", firstMoves("reversi", 50));
  const settings = { memory: 1024 * KIB, level: 10 };
  const forFirst = ({ margin }) => (match.position.mover === 0 ? margin : 0 - margin);
  const promised = forFirst(search(match, settings));
  assert(Number.isInteger(promised));
  while (!match.result) match.play(search(match, settings).line[0].name);
  assert.equal(forFirst(match.position), promised);
});

test("a pass is not the person's to choose or to take back", () => {
  const match = matchAfter("reversi", "d3 c3 b3 b2 f5 a3 a1 c1");
  assert.deepEqual([match.status, match.isHumansTurn], ["You must pass", false]);
  match.play("pass");
  match.play(match.position.moves[0].name);
  match.undo();
  assert.deepEqual([match.turns.length, match.status], [6, "Your move"]);
});

test("the solver takes over from the engine, and its move keeps the win", () => {
  const match = matchAfter("domineering", "", 7);
  const settings = { memory: 1024 * KIB, level: 10 };
  const thought = new Thought(
    core,
    { game: "domineering", side: 7, played: [], ...settings },
    1000,
  );
  thought.advance(200);
  assert.deepEqual([thought.solving, thought.report.proved], [true, undefined]);
  while (!thought.finished) thought.advance(0);
  assert.equal(thought.report.proved, 1);
  match.play(thought.report.line[0].name);
  assert.equal(search(match, { ...settings, level: SOLVER }).proved, -1);
});

test("a match knows who has won, and which discs did it", () => {
  const match = matchAfter("connect4", "7 1 7 1 7 1 7");
  assert.equal(match.result, "won");
  const winning = LOOKS.connect4.pieces(match).filter((piece) => piece.winning);
  assert.deepEqual(
    winning.flatMap(({ cells }) => cells),
    [20, 27, 34, 41],
  );
  assert.equal(matchAfter("connect4", "1 2 1 2 1 2 3 2").result, "lost");
});

test("checkers is drawn when a position stands for the third time", () => {
  const match = matchAfter("checkers", "");
  const isKingsStep = ({ name, cells }) =>
    name.includes("-") && /[AB]/.test(match.position.cells[cells[0]]);
  // Arbitrary moves until there are kings, which then go back the way they came.
  for (let random = 1; match.result !== "repeated"; random = (random * 75) % 65537) {
    if (match.result) ((match.turns.length = 1), match.undo());
    const { moves } = match.position;
    const back = match.turns.at(-2)?.move.name.split("-").reverse().join("-");
    match.play(
      (
        moves.find((move) => move.name === back) ??
        moves.find(isKingsStep) ??
        moves[random % moves.length]
      ).name,
    );
  }
  const { cells, mover } = match.position;
  assert.equal(
    match.turns.filter(({ before }) => before.cells === cells && before.mover === mover).length,
    2,
  );
  assert.equal(match.isHumansTurn, false);
});
