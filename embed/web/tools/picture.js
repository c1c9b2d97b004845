// Takes the README's picture: node tools/picture.js FILE.png

import { choose, launch, settled } from "./browser.js";

const site = await launch();
const page = await site.newPage({ viewport: { width: 1100, height: 806 }, deviceScaleFactor: 2 });
await page.goto(site.url);
await settled(page);
await choose(page, "10 s");
for (const wish of ["b3", "g5", "d5", "b7", "f1"]) {
  const wished = page.locator(`.cell.open[data-name="${wish}"]`);
  await ((await wished.count()) > 0 ? wished : page.locator(".cell.open").first()).click();
  await settled(page);
}
await page.mouse.move(0, 0);
await page.screenshot({ path: process.argv[2], animations: "disabled" });
await site.close();
