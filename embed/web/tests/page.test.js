// The page in a browser, used as a person would use it. It searches only in the frames that a test
// gives it, by a clock of its own, so nothing here depends on the speed of the machine.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { choose, launch } from "../tools/browser.js";
import { stopTheClock } from "./clock.js";
import { askCommand, writeProof } from "./command.js";

const site = await launch();
after(() => site.close());

// The tests share one tab, because a new one costs more than most of them.
const tab = await site.newPage({ reducedMotion: "reduce" });
const faults = [];
let loads = 0;
tab.setDefaultTimeout(0);
tab.on("pageerror", (error) => faults.push(error.message));
tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
tab.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
// The same seed every time, so that a level below 10 plays the same game.
await tab.addInitScript(() => (Math.random = () => 0.5));
await tab.addInitScript(stopTheClock);
/** Only a test that hangs takes this long. */
const HUNG = { timeout: 600_000 };

/** A test on a page just loaded, which also fails on any error or any request to another server. */
function pageTest(name, address, body, viewport = { width: 900, height: 720 }) {
  test(name, HUNG, async (t) => {
    faults.length = 0;
    if (loads > 0) await tab.evaluate(() => sessionStorage.clear());
    await tab.setViewportSize(viewport);
    await tab.goto(`${site.url}?${loads++}#${address}`);
    await tab.locator("main:not([inert])").waitFor();
    await body(tab, t);
    assert.deepEqual(faults, []);
    assert.equal(await text(tab, "fault"), "");
  });
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const press = (page, name) => button(page, name).click();
const text = (page, id) => page.locator(`#${id}`).textContent();
const count = (page, kind) => page.locator(`#pieces .${kind}`).count();
const focused = (page) => page.locator(":focus").getAttribute("aria-label");
const cell = (page, name) => page.locator(`.cell[data-name="${name}"]`);
const column = (page, number) => cell(page, `column ${number}, row 6`);
const played = async (page) => (await page.locator("#moves button").allTextContents()).join(" ");
const position = (page) => page.getByRole("textbox", { name: "Position" });

const movesField = (page) => page.getByRole("textbox", { name: "Moves" });
const labels = (page) => page.locator("#verdicts .label").allTextContents();
/** For what the browser does in its own time: a step in its history, or a load. */
const arrives = (page, id, hasText) =>
  page.locator(`#${id}`, { hasText }).waitFor({ state: "attached" });

/** Draws frames until an element matches, and fails if the page comes to rest or outruns its longest Time. */
async function until(page, selector, content = "") {
  const isReached = await page.evaluate(
    ([selector, content]) => {
      const matches = () =>
        [...document.querySelectorAll(selector)].some((one) => one.textContent.includes(content));
      for (let left = 5000; left > 0 && !matches() && window.nextFrame(); left--);
      return matches();
    },
    [selector, content],
  );
  assert(isReached, `there is no ${selector} that says “${content}”`);
}

const shows = (page, id, content) => until(page, `#${id}`, content);

/** Draws so many frames, or all that the page asks for. */
const draw = (page, frames = Number.MAX_SAFE_INTEGER) =>
  page.evaluate((left) => {
    while (left-- > 0 && window.nextFrame());
  }, frames);

/** Goes on to the person's turn or the end of the game, and says which it is. */
async function settled(page) {
  await page.locator("main:not([inert])").waitFor();
  await until(page, '#status[data-state="ready"]');
  return text(page, "status");
}

/** In Firefox `fill` types keys, and a line break would be Enter. */
const paste = (locator, pasted) =>
  locator.evaluate((field, value) => {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }, pasted);

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top > -1 && bottom < innerHeight + 1;
  });

const centre = (locator) =>
  locator.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });

/** Playwright's own click waits for several frames, which adds up over a game. */
const click = async (page, locator) => page.mouse.click(...(await centre(locator)));

/** Goes to an address without loading the page again. */
const follow = (page, address) =>
  page.evaluate(
    (hash) =>
      new Promise((done) => {
        addEventListener("popstate", () => done(), { once: true });
        location.hash = hash;
      }),
    address,
  );

/** Clicks the first cell on offer until a move is made. Two real clicks might count as a double one. */
const makeMove = (page) =>
  page.evaluate(() => {
    do document.querySelector(".cell.open").click();
    while (document.querySelector(".cell.target"));
  });

async function playToTheEnd(page) {
  while ((await settled(page)) === "Your move") await makeMove(page);
  assert.equal(await page.locator(".cell.open").count(), 0);
}

async function openFile(page, name, content) {
  await page.locator("#file").evaluate(
    (input, [name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    },
    [name, [...Buffer.from(content)]],
  );
  await page.locator("#file:enabled").waitFor({ state: "attached" });
}

pageTest("Domineering: it proves a win and then wins", "time=60", async (page) => {
  await choose(page, "6×6", "plybound");
  await settled(page);
  assert.equal(await text(page, "badge"), "proved");
  assert.match(await text(page, "verdict"), /^plybound can win/);
  await playToTheEnd(page);
  assert.equal(await text(page, "status"), "plybound wins");
  assert.equal(await count(page, "first"), (await count(page, "second")) + 1);
  assert.equal(
    await text(page, "grounds"),
    `The game ended after ${await count(page, "piece")} moves.`,
  );
  assert.equal(await text(page, "line"), "");
});

pageTest(
  "its hints win a won game against it",
  "position=5x5&starts=plybound&time=60",
  async (page) => {
    while ((await settled(page)) === "Your move") {
      await press(page, "Hint");
      await shows(page, "spoken", "Try");
      const spoken = await text(page, "spoken");
      const [, move] = spoken.match(/^Try (\S+)\. Proved: You can win/) ?? assert.fail(spoken);
      await click(page, page.getByRole("gridcell", { name: `play ${move}` }).first());
    }
    assert.equal(await text(page, "status"), "You win");
  },
);

pageTest("a proof is not forgotten on the next move", "starts=plybound&time=60", async (page) => {
  await settled(page);
  assert.equal(await text(page, "badge"), "proved");
  await makeMove(page);
  await press(page, "Move now");
  assert.match(await text(page, "brief"), /^Proved: plybound can win/);
  await settled(page);
  assert.match(await text(page, "brief"), /^Proved: plybound can win/);
});

pageTest(
  "Connect Four is played to its end, and undone",
  "game=connect4&level=7&time=60",
  async (page) => {
    await playToTheEnd(page);
    assert.equal(await text(page, "status"), "plybound wins");
    assert((await page.locator(".second.winning").count()) >= 4);
    const discs = await count(page, "piece");
    await press(page, "Undo");
    assert.deepEqual(
      [await text(page, "status"), await count(page, "piece")],
      ["Your move", discs - 2],
    );
    await press(page, "New game");
    assert.equal(await count(page, "piece"), 0);
  },
);

pageTest(
  "a weak level's oversight is not the verdict",
  "game=connect4&level=1&moves=3+3+4+4",
  async (page) => {
    await click(page, column(page, 5));
    await settled(page);
    await shows(page, "brief", "Proved: You can win in 1 move");
    assert.equal(await text(page, "line"), "");
  },
);

pageTest(
  "checkers is played to its end",
  "game=checkers&position=B:W17-28:B5-8&level=6",
  async (page) => {
    await playToTheEnd(page);
    assert.deepEqual(
      [await text(page, "status"), (await count(page, "piece")) > 0],
      ["plybound wins", true],
    );
  },
);

pageTest(
  "Reversi is played to its end, and passes for you",
  "game=reversi&time=60",
  async (page) => {
    assert.deepEqual(
      [await count(page, "piece"), await page.locator(".cell.open").count()],
      [4, 4],
    );
    await click(page, cell(page, "a1"));
    assert.equal(await text(page, "note"), "A disc there would turn nothing over.");
    await follow(page, "game=reversi&level=2&moves=d3+c3+b3+b2+f5+a3+a1+c1");
    await settled(page);
    assert.match(await played(page), /c1 pass \w\d/);

    await follow(page, "game=reversi&time=60");
    await choose(page, "4×4");
    await playToTheEnd(page);
    const [black, white] = [await count(page, "first"), await count(page, "second")];
    assert.equal(await text(page, "verdict"), `plybound wins by ${16 - 2 * black}`);
    assert.match(await text(page, "note"), new RegExp(`Black has ${black}, and White ${white}`));
  },
);

const JUMP = "game=checkers&mode=analyse&position=B:W14,23,32:B9,4";
pageTest("checkers says why a click is refused, and shows a jump part-way", JUMP, async (page) => {
  await click(page, cell(page, 4));
  assert.equal(await text(page, "note"), "A capture is compulsory. Move the piece on 9.");
  await click(page, cell(page, 9));
  await click(page, cell(page, 13));
  assert.equal(await text(page, "note"), "A capture is compulsory. Move to 18.");
  await click(page, cell(page, 18));
  assert.equal(await text(page, "note"), "Jump on to 27.");
  const [held, landed] = [await centre(page.locator(".held")), await centre(cell(page, 18))];
  assert(Math.hypot(held[0] - landed[0], held[1] - landed[1]) < 2);
  assert.equal(await count(page, "jumped"), 1);
  await click(page, cell(page, 27));
  assert.deepEqual([await played(page), await count(page, "second")], ["9x18x27", 1]);
});

pageTest("a checker can be dragged, hop by hop or all the way", JUMP, async (page) => {
  const drag = async (from, to) => {
    await page.mouse.move(...(await centre(cell(page, from))));
    await page.mouse.down();
    await page.mouse.move(...(await centre(cell(page, to))), { steps: 3 });
    await page.mouse.up();
  };
  await drag(4, 8);
  assert.match(await text(page, "note"), /^A capture is compulsory/);
  await drag(9, 18);
  await drag(18, 27);
  await drag(32, 23);
  assert.equal(await played(page), "9x18x27 32x23");
  await press(page, "First position");
  await drag(9, 27);
  assert.equal(await text(page, "current"), "W:W32:B4,27");
});

pageTest("a double or a late click does no harm", "game=connect4&level=1&time=60", async (page) => {
  // On a busy machine two real clicks can come too far apart to count as one double click.
  const clickAgain = (locator) => locator.dispatchEvent("click", { detail: 2 });
  await click(page, column(page, 4));
  await click(page, button(page, "Move now"));
  await settled(page);
  await clickAgain(column(page, 4));
  await click(page, button(page, "Move now"));
  assert.equal(await count(page, "piece"), 2);
  assert.deepEqual([await page.locator(".hint").count(), await text(page, "line")], [0, ""]);

  await click(page, button(page, "Hint"));
  await click(page, button(page, "Hint"));
  assert.equal(await page.locator(".hint").count(), 0);
  await until(page, ".hint");
  assert(Number(await text(page, "depth")) >= 1);

  await choose(page, "Analyse");
  await click(page, column(page, 1));
  await clickAgain(column(page, 1));
  assert.equal(await count(page, "piece"), 3);
});

pageTest("a pasted position shows each move's verdict, in every game", "", async (page) => {
  for (const [game, typed, verdict, expected] of [
    ["Domineering", ". . .\n. . .\n. . . left", "Left can win in 2 moves", "L1 L1 L1 L1 W2 W2"],
    ["Connect Four", "[1, 2, 1, 2, 1, 2]", "Orange can win in 1 move", "L1 L1 L1 L1 L1 W1"],
    ["Connect Four", "5x4 121212", "Orange can win in 1 move", "L1 L1 L1 W1"],
    ["Checkers", '[FEN "w:wK15,K18:b3,8"]', "White can win in 9 moves", "L1 W9 W9 W9 W9 W9"],
    ["Reversi", "4x4", "White can win by 10", "−10 −10 −10 −10"],
  ]) {
    await choose(page, game);
    await paste(position(page), typed);
    await position(page).press("Enter");
    const lacking = async () => {
      const shown = await labels(page);
      const times = (list, label) => list.filter((other) => other === label).length;
      return expected.split(" ").some((label, _, all) => times(shown, label) < times(all, label));
    };
    while (await lacking()) {
      assert.equal(await button(page, "Pause").getAttribute("aria-disabled"), "false", typed);
      await draw(page, 5);
    }
    await shows(page, "verdict", verdict);
  }
  await page.locator("#choices button", { hasText: "b1 loses by 10" }).click();
  assert.deepEqual(
    [await played(page), await text(page, "verdict")],
    ["b1", "White can win by 10"],
  );
});

pageTest(
  "a bad position is refused by its cause, and nothing is lost",
  "game=connect4&moves=4+5",
  async (page) => {
    for (const [typed, moves, cause] of [
      ["4448", "", /move 4 is '8', which is not a column/],
      ["W:WK15:B3", "", /would do for Checkers/],
      ["44", "4 x", /move 2, “x”, is not a legal move/],
    ]) {
      await position(page).fill(typed);
      await movesField(page).fill(moves);
      await press(page, "Analyse it");
      assert.match(await text(page, "message"), cause);
      assert.deepEqual([await played(page), await position(page).inputValue()], ["4 5", typed]);
    }
    await movesField(page).fill("1. 3");
    await press(page, "Play from it");
    assert.deepEqual([await text(page, "current"), await settled(page)], ["443", "Your move"]);
  },
);

pageTest(
  "the moves are stepped through and copied",
  "game=connect4&level=1&moves=4+5+3+2",
  async (page) => {
    await press(page, "Previous move");
    assert.deepEqual([await settled(page), await count(page, "piece")], ["Looking back", 3]);
    assert.match(await text(page, "note"), /earlier position. Step forward, or press Move now/);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await text(page, "current"), "45");
    await page.locator("#moves button").first().click();
    assert.equal(await count(page, "piece"), 1);
    await page.evaluate(() => {
      navigator.clipboard.writeText = async (copied) => void (window.copied = copied);
    });
    await press(page, "Copy moves");
    assert.equal(await page.evaluate(() => window.copied), "4 5 3 2");
    await press(page, "Copy link");
    assert.match(
      await page.evaluate(() => window.copied),
      /#game=connect4&.*&moves=4\+5\+3\+2&at=1$/,
    );

    await press(page, "Next move");
    await column(page, 7).click();
    await settled(page);
    assert.match(await played(page), /^4 5 7 \d$/);
    await page.evaluate(() => history.back());
    await arrives(page, "moves", "4532");
  },
);

pageTest("a reload, Back, another game and Starts lose nothing", "", async (page) => {
  const state = async () => [
    await played(page),
    await text(page, "current"),
    await page.locator("#settings").evaluate((form) => [...new FormData(form).values()].join()),
  ];
  await choose(page, "Checkers", "1 MiB", "10 s");
  await page.getByRole("slider", { name: "Level" }).fill("2");
  await makeMove(page);
  await settled(page);
  const before = await state();
  assert.equal(before[2], "checkers,play,1MiB,2,10,you");

  await page.reload();
  await settled(page);
  assert.deepEqual(await state(), before);
  await choose(page, "Reversi");
  assert.equal(await played(page), "");
  await choose(page, "Checkers");
  assert.deepEqual(await state(), before);
  await press(page, "New game");
  await page.evaluate(() => history.back());
  await page.locator("#moves button").first().waitFor();
  assert.deepEqual(await state(), before);

  await choose(page, "plybound");
  await settled(page);
  assert.match(await played(page), new RegExp(`^${before[0]} \\S+$`));
});

const MARKUP = "<img src=x id=planted>";
pageTest("text from a link or a file stays text", "", async (page) => {
  for (const field of ["game", "level", "position", "moves", "at"]) {
    await follow(page, String(new URLSearchParams({ [field]: MARKUP })));
    const fault = await text(page, "fault");
    assert(fault.includes(field === "position" ? "'<'" : "<img"), fault);
  }
  await openFile(page, MARKUP, `plybound-proof 1\ngame ${MARKUP}\n`);
  assert(
    (await text(page, "message")).startsWith(
      `“${MARKUP}” cannot be opened: line 2: game is “${MARKUP}”`,
    ),
  );
  await openFile(page, MARKUP, writeProof("domineering", "3x3"));
  assert((await text(page, "claim")).startsWith(`“${MARKUP}” claims a win`));
  assert.equal(await page.locator("#planted").count(), 0);
});

pageTest("plybound plays a proof file's moves, after a reload too", "level=1", async (page) => {
  const proof = writeProof("domineering", "4x5", "--plain");
  await openFile(page, "4x5.proof", Buffer.from(`\ufeff${proof}`, "utf16le"));
  assert.equal(await settled(page), "Your move");
  assert.equal(await played(page), proof.match(/^0 (\S+)/m)[1]);
  await page.reload();
  while ((await settled(page)) === "Your move") {
    await makeMove(page);
    await settled(page);
    assert.match(await text(page, "note"), /is the file's move/);
  }
  assert.equal(await text(page, "status"), "plybound wins");
});

pageTest("everything works by keyboard, with the focus in sight", "level=1", async (page) => {
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Tab Tab Tab Tab Tab Home ArrowLeft ArrowDown ArrowRight");
  assert.equal(await focused(page), "b2, empty, play b2-b3");
  const ring = (cell) => getComputedStyle(cell, "::after").borderTopWidth;
  assert.equal(await page.locator(":focus").evaluate(ring), "3px");
  await type("Enter");
  await settled(page);
  assert.equal(await focused(page), "b2, your domino");
  assert.match(await text(page, "spoken"), /^plybound played \S+ Your move\.$/);
  await type("Shift+Tab Shift+Tab Enter");
  assert.equal(await count(page, "piece"), 0);

  await type("Shift+Tab Shift+Tab Shift+Tab ArrowRight ArrowRight Tab Tab Tab Tab Tab Enter");
  assert.deepEqual(
    [await focused(page), await text(page, "spoken")],
    ["11, your man", "Move to 15 or 16."],
  );
  await type("Escape");
  assert.equal(await focused(page), "11, your man, can move");
  await type("Enter ArrowUp ArrowRight");
  assert.equal(await focused(page), "15, empty, move here");
  await type("Space");
  assert.match(await played(page), /^11-15/);

  const reached = [];
  for (let stops = 0; stops < 16; stops++) {
    await type("Tab");
    reached.push(await page.locator(":focus").evaluate(({ id, name }) => id || name));
  }
  assert.equal(
    reached.join(" "),
    "first previous next last mode memory level time starts position typed-moves " +
      "analyse-here play-here copy-moves copy-link open-proof",
  );
});

const LABELLED = "game=connect4&mode=analyse&position=121212";
pageTest("no label outlasts its position", LABELLED, async (page) => {
  const proof = writeProof("domineering", "3x3");
  for (const [name, leave] of Object.entries({
    paste: async () => {
      await paste(position(page), "444444");
      await press(page, "Analyse it");
    },
    "New game": () => press(page, "New game"),
    tab: () => choose(page, "Reversi"),
    Play: () => choose(page, "Play"),
    move: () => click(page, column(page, 7)),
    link: () => follow(page, "game=connect4&mode=analyse&position=4"),
    proof: () => openFile(page, "3x3.proof", proof),
  })) {
    await follow(page, `${LABELLED}&at=0`);
    await until(page, ".label", "L1");
    await leave();
    assert.deepEqual(await labels(page), name === "move" ? ["W1"] : [], name);
    const spoken = await page.locator('.cell[aria-label*="loses"]').count();
    assert.equal(spoken + (await page.locator("#choices .loss").count()), 0, name);
  }
});

pageTest("an analysis ignores the moves that led to it", "game=checkers", async (page) => {
  const address = "game=checkers&position=W:WK15,K18:BK3&moves=18-22+3-8";
  await follow(page, address);
  await draw(page);
  await choose(page, "Analyse");
  await shows(page, "choices", "22-18 wins in 3");
  await follow(page, `${address}+22-18+8-3+18-22+3-8+22-18+8-3&mode=analyse`);
  assert.match(await text(page, "note"), /In play, this third repetition is a draw/);
  await shows(page, "verdict", "White can win");
});

const ENDLESS = "game=checkers&mode=analyse&position=B:WK1:BK32";
pageTest("an analysis that gives up says so", ENDLESS, async (page) => {
  assert.doesNotMatch(await text(page, "note"), /given up/);
  await draw(page);
  assert.equal(await text(page, "note"), "The analysis has given up: it cannot prove 2 moves.");
  assert.equal(await page.locator("#choices button", { hasText: "unproved" }).count(), 2);
  await makeMove(page);
  assert.doesNotMatch(await text(page, "note"), /given up/);
});

const WON = "game=connect4&level=1&moves=7+1+7+1+7+1+7";
pageTest("a game that has ended keeps its winner", WON, async (page) => {
  await press(page, "Play from it");
  assert.equal(await text(page, "status"), "You win");
  await choose(page, "plybound");
  assert.deepEqual([await played(page), await text(page, "status")], ["", "plybound is thinking"]);
  await page.evaluate(() => history.back());
  await arrives(page, "status", "You win");

  await press(page, "Previous move");
  await choose(page, "plybound");
  assert.equal(await played(page), "7 1 7 1 7 1");
  await follow(page, `${WON}&at=5`);
  await press(page, "Play from it");
  assert.deepEqual([await played(page), await text(page, "status")], ["7 1 7 1 7", "Your move"]);
});

const WIPEOUT = "game=reversi&moves=d3c3b3d2e1d6d7e3f4";
pageTest("Reversi says where a margin comes from", WIPEOUT, async (page) => {
  assert.deepEqual(
    [await text(page, "verdict"), await text(page, "note")],
    ["You win by 64", "Black has 13, and White 0. The winner also gets 51 empty squares."],
  );
  await press(page, "Undo");
  assert.match(await text(page, "note"), /gets any empty squares/);
});

pageTest("pasted text stays until it is set up", "game=connect4&level=1", async (page) => {
  const fields = async () => [
    await position(page).inputValue(),
    await movesField(page).inputValue(),
  ];
  const pasted = ["W:WK15,K18:BK3", "18-22 3-8 1-0"];
  await makeMove(page);
  await paste(position(page), pasted[0]);
  assert.deepEqual(await fields(), [pasted[0], ""]);
  await paste(movesField(page), pasted[1]);
  await press(page, "Analyse it");
  await settled(page);
  assert.match(await text(page, "message"), /would do for Checkers/);
  await choose(page, "plybound", "Analyse", "1 MiB", "Domineering", "5×5", "Checkers");
  await press(page, "New game");
  assert.deepEqual(await fields(), pasted);
  await press(page, "Analyse it");
  assert.deepEqual(await fields(), [pasted[0], "18-22 3-8"]);

  await follow(page, "game=reversi&position=B:WK1:BK32&moves=32-27");
  await choose(page, "Checkers");
  assert.deepEqual(await fields(), ["B:WK1:BK32", "32-27"]);
  await follow(page, "game=connect4&moves=4+4");
  assert.deepEqual(await fields(), ["start", "4 4"]);
});

pageTest("Position and the copied moves set up the same game", "", async (page) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (copied) => void (window.copied = copied);
  });
  for (const game of [
    "game=connect4&position=44&moves=5+3",
    "game=checkers&moves=11-15+23-19",
    "game=checkers&position=B:WK29:BK4&moves=4-8+29-25+8-4+25-29",
    "game=reversi&moves=d3c3b3b2f5a3a1c1e3",
    "game=domineering&moves=b1-b2",
  ]) {
    await follow(page, `${game}&mode=analyse`);
    const state = async () => [await played(page), await text(page, "current")];
    const [before, start] = [await state(), await position(page).inputValue()];
    await click(page, button(page, "Copy moves"));
    for (const first of ["Copy link", "New game"]) {
      const copied = first === "Copy link" ? await page.evaluate(() => window.copied) : before[0];
      await click(page, button(page, first));
      await paste(position(page), start);
      await paste(movesField(page), copied);
      await click(page, button(page, "Analyse it"));
      assert.deepEqual(await state(), before, game);
    }
  }
});

pageTest(
  "a notice is in sight, and lasts as long as its cause",
  "game=connect4&level=1",
  async (page) => {
    const notices = async () => (await text(page, "fault")) + (await text(page, "message"));
    for (const [id, cause] of [
      ["message", () => press(page, "Copy link")],
      ["message", () => openFile(page, "notes", "some notes")],
      ["message", () => paste(position(page), "9").then(() => position(page).press("Enter"))],
      ["fault", () => follow(page, "game=connect4&level=1&time=2")],
    ]) {
      for (const mend of [() => makeMove(page), () => paste(position(page), "4")]) {
        await page.evaluate((top) => scrollTo(0, top), id === "fault" ? 10_000 : 0);
        await cause();
        await arrives(page, id, /./);
        assert(await isInSight(page.locator(`#${id}`)), await notices());
        await mend();
        assert.equal(await notices(), "");
        await settled(page);
      }
    }
    await follow(page, "game=connect4&level=1&starts=plybound&time=2");
    await settled(page);
    assert.match(await notices(), /time is “2”/);
    await press(page, "New game");
  },
  { width: 320, height: 568 },
);

pageTest("after a click on a setting, the arrows step", "game=connect4&moves=4+4", async (page) => {
  await choose(page, "Analyse");
  await page.keyboard.press("ArrowLeft");
  await choose(page, "1 MiB");
  await page.keyboard.press("ArrowLeft");
  assert.match(await page.evaluate(() => location.hash), /mode=analyse.*memory=1MiB.*at=0$/);
});

const PASS = "game=reversi&level=2&moves=d3+c3+b3+b2+f5+a3+a1+c1";
pageTest("your pass is shown until your next move", PASS, async (page) => {
  await draw(page);
  assert.equal(await text(page, "status"), "Your move");
  assert.match(await text(page, "note"), /^You had no move, and passed\. Black has/);
  await makeMove(page);
  assert.doesNotMatch(await text(page, "note"), /passed/);
});

const HARD = "game=connect4&position=4444413222&starts=plybound&time=60";
pageTest("a proof outlasts a look at another game", HARD, async (page) => {
  await settled(page);
  await choose(page, "1 s", "Checkers");
  await draw(page, 2);
  await choose(page, "Connect Four");
  // This defence is too hard to answer at once from an empty table.
  await click(page, column(page, 5));
  await press(page, "Move now");
  await settled(page);
  assert.match(await text(page, "brief"), /^Proved: plybound can win/);
});

pageTest("each capture's label has a place of its own", "", async (page) => {
  for (const fen of [
    "B:W14,15,23:B9,11,K30,K26",
    "B:W17,18,25,26:B13,15,K4,K9,K16,K19,K28",
    "B:W14,15,22,23:BK10",
  ]) {
    await follow(page, `game=checkers&mode=analyse&position=${fen}`);
    const { moves } = askCommand("moves", "checkers", fen);
    await until(page, `.label:nth-child(${moves.length})`);
    const boxes = await page
      .locator(".label")
      .evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
    assert.deepEqual(overlapping(boxes), [], fen);
    // Those that lie one below another say whose they are.
    const lower = page.locator('.label:not([style*="--below: 0"])');
    for (const label of await lower.allTextContents()) assert.match(label, /^\d+: /);
  }
});

pageTest("a finger on any checker does not scroll the page", JUMP, async (page) => {
  const actions = await page
    .locator(".cell.taken")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).touchAction));
  assert.deepEqual(actions, Array(5).fill("none"));
});

/** The pairs of boxes that share more than an edge. */
const overlapping = (boxes) =>
  boxes.flatMap((one, index) =>
    boxes
      .slice(0, index)
      .filter((other) => one.left + 1 < other.right && other.left + 1 < one.right)
      .filter((other) => one.top + 1 < other.bottom && other.top + 1 < one.bottom)
      .map((other) => [one, other]),
  );

/** The parts of the board's card, each with any text that runs out of it. */
const parts = (page) =>
  page.locator("#board, #status, #brief, #note, #record, #play .toolbar").evaluateAll((all) =>
    all
      .filter((part) => part.checkVisibility())
      .map((part) => {
        const range = document.createRange();
        if (part.matches("h2, p")) range.selectNodeContents(part);
        const boxes = [part.getBoundingClientRect(), ...range.getClientRects()];
        const [left, top] = ["left", "top"].map((edge) => Math.min(...boxes.map((b) => b[edge])));
        const [right, bottom] = ["right", "bottom"].map((edge) =>
          Math.max(...boxes.map((b) => b[edge])),
        );
        return { id: part.id, left, top, right, bottom };
      }),
  );

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [800, 550],
  [900, 600],
  [1024, 768],
  [1280, 600],
]) {
  const body = async (page) => {
    // It is the widest of the usual fallbacks.
    await page.evaluate(
      () => (document.body.style.fontFamily = "DejaVu Sans, Verdana, sans-serif"),
    );
    // Reversi's score is at its longest.
    const reversi = "reversi&position=f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5";
    for (const game of ["domineering", "connect4", "checkers", reversi]) {
      await follow(page, `game=${game}&level=1`);
      const fixed = async () => {
        const boxes = await parts(page);
        for (const { id, right, bottom } of boxes)
          assert(right <= width && bottom <= height, `${game} ${id}`);
        assert.deepEqual(overlapping(boxes), [], game);
        return boxes.filter(({ id }) => !["status", "brief"].includes(id));
      };
      const before = await fixed();
      await makeMove(page);
      assert.deepEqual(await fixed(), before, game);
      await settled(page);
      assert.deepEqual(await fixed(), before, game);
      assert.equal(await count(page, "second.last"), 1);
      const spilling = await page
        .locator("html, .card, .choices, label, button, dd, #status, #note")
        .evaluateAll((all) =>
          all
            .filter((box) => box.scrollWidth > box.clientWidth)
            .map((box) => box.textContent.trim()),
        );
      assert.deepEqual(spilling, [], game);
    }
  };
  pageTest(`at ${width}×${height} all is in sight and stays put`, "", body, { width, height });
}

const LONG = "game=connect4&time=60&memory=128MiB&starts=plybound";
pageTest("a long search is done a slice in each frame, and Time can change", LONG, async (page) => {
  const counts = await page.evaluate(() =>
    Array.from({ length: 60 }, (_, frame) => {
      if (frame === 20) document.querySelector('[name="time"][value="10"]').click();
      if (frame === 21) document.querySelector('[name="time"][value="60"]').click();
      window.nextFrame();
      return Number(document.getElementById("nodes").textContent.replaceAll(",", ""));
    }),
  );
  assert.deepEqual(
    [await text(page, "status"), await text(page, "badge")],
    ["plybound is thinking", "guess"],
  );
  const rises = counts.slice(1).map((nodes, index) => nodes - counts[index]);
  assert(Math.min(...rises) >= 0, "the search began again");
  // A frame may go to growing the table, which expands no position.
  assert(rises.filter(Boolean).length >= 45, `the count rose by ${rises}`);
  // The longest slice is 40 ticks of the clock, each for 256 visits.
  assert(Math.max(...rises) <= 40 * 256, `the count rose by ${rises}`);

  await press(page, "Move now");
  assert.deepEqual([await settled(page), await count(page, "first")], ["Your move", 1]);
});

pageTest(
  "an analysis can be paused, and a new game ends it",
  "game=checkers&mode=analyse&moves=11-15",
  async (page) => {
    await shows(page, "badge", "guess");
    await press(page, "Pause");
    const nodes = await text(page, "nodes");
    await draw(page, 2);
    assert.equal(await text(page, "nodes"), nodes);
    await press(page, "Go on");
    await draw(page, 2);
    assert.notEqual(await text(page, "nodes"), nodes);
    await press(page, "New game");
    await shows(page, "choices", "11-15");
  },
);

test("it plays by the browser's own clock too", HUNG, async (t) => {
  const page = await site.newPage({});
  t.after(() => page.close());
  page.setDefaultTimeout(0);
  await page.goto(`${site.url}#position=3x3&starts=plybound&level=1`, { timeout: 0 });
  await page.locator("#moves button").waitFor();
  assert.equal(await count(page, "first"), 1);
});

for (const file of ["reversi.wasm", "board.js"]) {
  test(`it says so if ${file} does not load`, HUNG, async (t) => {
    const page = tab;
    t.after(() => page.unrouteAll());
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 404, body: "" }));
    await page.goto(`${site.url}?${loads++}`);
    await arrives(
      page,
      "fault",
      file.endsWith("js") ? "could not start" : `${file} did not load (status 404)`,
    );
    assert.equal(await text(page, "status"), "Not loaded");
  });
}
