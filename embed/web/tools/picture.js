// Takes the README's picture: node tools/picture.js FILE.png

import { launch } from "./browser.js";

const site = await launch();
const page = await site.newPage({ viewport: { width: 1100, height: 790 }, deviceScaleFactor: 1.5 });
await page.goto(
  `${site.url}#mode=analyse&moves=b1-b2+g7-h7+b7-b8+e2-f2+g1-g2+c7-d7+b5-b6+g5-h5+b3-b4+c5-d5+g3-g4+c2-d2`,
);
await page.locator("#search:not(.running) #choices button").first().waitFor({ timeout: 300_000 });
const clip = { x: 0, y: 0, width: 1100, height: 778 };
await page.screenshot({ path: process.argv[2], clip, animations: "disabled" });
await site.close();
