// The page in Chromium, used as a person would use it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { choose, launch, settled } from "../tools/browser.js";

const site = await launch();
after(() => site.close());

/** A test on a fresh page, which also fails on any error or any request to another server. */
function pageTest(name, options, body) {
  test(name, { timeout: 120_000 }, async (t) => {
    const page = await site.newPage({ reducedMotion: "reduce", ...options });
    t.after(() => page.close());
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(site.url) || faults.push(request.url()),
    );
    // The same seed every time, so that a level below 10 plays the same game.
    await page.addInitScript(() => (Math.random = () => 0.5));
    await page.goto(site.url);
    await settled(page);
    await body(page, t);
    assert.deepEqual(faults, []);
    assert.equal(await page.locator("#fault").textContent(), "");
  });
}

const setLevel = (page, level) => page.getByRole("slider", { name: "Level" }).fill(String(level));
const press = (page, name) => page.getByRole("button", { name }).click();
const text = (page, id) => page.locator(`#${id}`).textContent();
const count = (page, side) => page.locator(`#pieces .${side}`).count();
const focused = (page) => page.locator(":focus").getAttribute("aria-label");

/** Clicks the first cell on offer until a move is made, and says how many clicks that took. */
async function makeMove(page) {
  let clicks = 0;
  do {
    // Playwright's own click waits for several frames, which adds up over a game.
    const { x, y, width, height } = await page.locator(".cell.open").first().boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    clicks += 1;
  } while (await page.locator(".cell.target").count());
  return clicks;
}

async function playToTheEnd(page) {
  const clicks = [];
  while ((await settled(page)) === "Your move") clicks.push(await makeMove(page));
  assert.equal(await page.locator(".cell.open").count(), 0);
  return clicks;
}

pageTest("Domineering: it proves a win and then wins", {}, async (page) => {
  await choose(page, "60 s", "6×6", "plybound");
  await settled(page);
  assert.equal(await text(page, "badge"), "proved");
  assert.match(await text(page, "verdict"), /^plybound can win/);
  await playToTheEnd(page);
  assert.equal(await text(page, "status"), "plybound wins");
  assert.equal(await count(page, "theirs"), (await count(page, "yours")) + 1);
});

pageTest("Domineering: its hints win a won game against it", {}, async (page) => {
  await choose(page, "60 s", "5×5", "plybound");
  while ((await settled(page)) === "Your move") {
    await press(page, "Hint");
    const spoken = await page.getByRole("status").filter({ hasText: "Try" }).textContent();
    const [, move] = spoken.match(/^Try (\S+)\. Proved: You can win/) ?? assert.fail(spoken);
    await page
      .getByRole("gridcell", { name: `play ${move}` })
      .first()
      .click();
  }
  assert.equal(await text(page, "status"), "You win");
});

pageTest("Connect Four is played to its end, and undone", {}, async (page) => {
  await choose(page, "Connect Four", "60 s", "32 KiB");
  await setLevel(page, 7);
  const moves = (await playToTheEnd(page)).length;
  assert.equal(await text(page, "status"), "plybound wins");
  assert((await page.locator(".theirs.winning").count()) >= 4);

  await press(page, "Undo");
  assert.equal(await text(page, "status"), "Your move");
  assert.deepEqual(
    [await count(page, "yours"), await count(page, "theirs")],
    [moves - 1, moves - 1],
  );
  await press(page, "New game");
  assert.equal(await count(page, "piece"), 0);
});

pageTest("checkers is played to its end", {}, async (page) => {
  await choose(page, "Checkers", "60 s", "32 KiB");
  await setLevel(page, 6);
  await playToTheEnd(page);
  assert.equal(await text(page, "status"), "plybound wins");
  assert((await count(page, "theirs")) > (await count(page, "yours")));
});

pageTest("Reversi is played to its end, passes included", {}, async (page) => {
  await choose(page, "Reversi", "60 s", "32 KiB");
  await setLevel(page, 6);
  assert.deepEqual([await count(page, "piece"), await page.locator(".cell.open").count()], [4, 4]);
  await playToTheEnd(page);
  const [yours, theirs] = [await count(page, "yours"), await count(page, "theirs")];
  assert.equal(await text(page, "verdict"), `plybound wins by ${64 - 2 * yours}`);
  assert.match(await text(page, "rules"), new RegExp(`You have ${yours}, and plybound ${theirs}`));
});

pageTest("a multiple jump is made by clicking its path", {}, async (page) => {
  await choose(page, "Checkers", "60 s");
  await setLevel(page, 1);
  // Level 1 leaves one open before long, in this game or a later one.
  for (let games = 0, clicks = 0; clicks < 3;) {
    if ((await settled(page)) !== "Your move") {
      assert(++games < 6, "no multiple jump came up");
      await page.evaluate((games) => void (Math.random = () => games / 7), games);
      await press(page, "New game");
    }
    const before = await count(page, "theirs");
    clicks = await makeMove(page);
    if (clicks >= 3) assert.equal(await count(page, "theirs"), before - (clicks - 1));
  }
});

pageTest("everything works by keyboard, with the focus in sight", {}, async (page) => {
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Tab Tab Tab Tab Tab Tab Home");
  assert.equal(await text(page, "level-shown"), "1");
  await type("Shift+Tab Shift+Tab Home ArrowLeft ArrowDown ArrowRight");
  assert.equal(await focused(page), "b2, empty, play b2-b3");
  const ring = (cell) => getComputedStyle(cell, "::after").borderTopWidth;
  assert.equal(await page.locator(":focus").evaluate(ring), "3px");
  await type("Enter");
  await settled(page);
  assert.equal(await focused(page), "b2, your domino");
  assert.match(await text(page, "spoken"), /^plybound played \S+ Guess: .* Your move\.$/);
  await type("Shift+Tab Shift+Tab Enter");
  assert.equal(await count(page, "piece"), 0);

  await type("Shift+Tab Shift+Tab ArrowRight Tab Tab Tab Tab End Space");
  await settled(page);
  assert.equal(await page.getByRole("gridcell", { name: "column 7, row 1, your disc" }).count(), 1);

  await type("Shift+Tab Shift+Tab Shift+Tab Shift+Tab ArrowRight Tab Tab Tab Tab Enter");
  assert.equal(await focused(page), "11, your man");
  assert.equal(
    await text(page, "spoken").then((spoken) => spoken.match(/\d+/g).sort().join()),
    "15,16",
  );
  await type("Escape");
  assert.equal(await focused(page), "11, your man, can move");
  await type("Enter ArrowUp ArrowRight");
  assert.equal(await focused(page), "15, empty, move here");
  await type("Enter");
  await settled(page);
  assert.equal(await page.getByRole("gridcell", { name: "11, empty" }).count(), 1);
});

const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" };
pageTest("nothing overflows a phone, and a tap plays", PHONE, async (page) => {
  await setLevel(page, 4);
  for (const game of ["Domineering", "Connect Four", "Checkers", "Reversi"]) {
    await choose(page, game);
    do await page.locator(".cell.open").first().tap();
    while (await page.locator(".cell.target").count());
    await settled(page);
    assert.equal(await count(page, "theirs.last"), 1);
    const spilling = await page
      .locator("html, .card, .choices, label, button, dd")
      .evaluateAll((all) =>
        all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent.trim()),
      );
    assert.deepEqual(spilling, [], game);
  }
});

pageTest("frames are drawn, and buttons work, all through a long search", {}, async (page, t) => {
  await choose(page, "Connect Four", "60 s", "128 MiB", "plybound");
  const frames = await page.evaluate(async () => {
    const seen = [];
    while (seen.length < 150) {
      const time = await new Promise(requestAnimationFrame);
      seen.push({
        time,
        nodes: Number(document.getElementById("nodes").textContent.replaceAll(",", "")),
      });
    }
    return seen;
  });
  assert.equal(await text(page, "status"), "plybound is thinking");
  assert.equal(await text(page, "badge"), "guess");
  // A frame may go to growing the table, which expands no position.
  const climbs = frames.filter(({ nodes }, index) => nodes > frames[index - 1]?.nodes).length;
  assert(climbs >= 120, `the count rose in only ${climbs} of 150 frames`);
  const gaps = frames
    .slice(1)
    .map(({ time }, index) => time - frames[index].time)
    .sort((a, b) => a - b);
  t.diagnostic(
    `between frames: median ${gaps[74].toFixed(1)} ms, longest ${gaps.at(-1).toFixed(1)} ms`,
  );

  await press(page, "Move now");
  assert.equal(await text(page, "status"), "Your move");
  assert.equal(await count(page, "theirs"), 1);
});

pageTest("a new game ends the search under way", {}, async (page) => {
  await choose(page, "Connect Four", "60 s");
  await makeMove(page);
  await press(page, "New game");
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  assert.deepEqual([await text(page, "badge"), await count(page, "piece")], ["idle", 0]);
});

test("a module that does not load is reported", async (t) => {
  const page = await site.newPage({});
  t.after(() => page.close());
  await page.route("**/plybound.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(site.url);
  await page
    .getByRole("alert")
    .filter({ hasText: "plybound.wasm did not load (status 404)" })
    .waitFor();
});
