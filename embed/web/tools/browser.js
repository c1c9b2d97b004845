// The page in Chromium, from a server of its own.

import { chromium } from "playwright-core";
import { servePage } from "./server.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export async function launch() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium's sandbox does not work for root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const { server, url } = await servePage(0);
  return {
    url,
    /** @param {BrowserContextOptions} options */
    newPage: (options) => browser.newPage(options),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * Picks settings by their labels.
 * @param {Page} page
 * @param {string[]} labels
 */
export async function choose(page, ...labels) {
  for (const name of labels) await page.getByRole("radio", { name, exact: true }).check();
}

/**
 * Waits for the person's turn or the end of the game, and says which it is.
 * @param {Page} page
 */
export async function settled(page) {
  return page.locator('#status[data-state]:not([data-state="theirs"])').innerText();
}
