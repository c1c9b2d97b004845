// Takes the README's picture: node tools/picture.js FILE.png

import { choose, launch, settled } from "./browser.js";

const site = await launch();
const page = await site.newPage({ viewport: { width: 1100, height: 806 }, deviceScaleFactor: 1.5 });
await page.goto(site.url);
await settled(page);
await choose(page, "60 s", "plybound");
await settled(page);
for (const wish of ["g7", "g5", "c7", "e2"]) {
  const wished = page.locator(`.cell.open[data-name="${wish}"]`);
  await ((await wished.count()) > 0 ? wished : page.locator(".cell.open").first()).click();
  await settled(page);
}
await page.mouse.move(0, 0);
await page.screenshot({ path: process.argv[2], animations: "disabled" });
await site.close();
