// The page in a browser, from a server of its own. PAGE_BROWSER=firefox picks Firefox over Chromium.

import { chromium, firefox } from "playwright-core";
import { servePage } from "./server.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const isFirefox = process.env.PAGE_BROWSER === "firefox";

function launchBrowser() {
  if (isFirefox) {
    // This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright is pinned because
    // 1.66 sends a command that Firefox ESR lacks. It emulates neither motion nor colour scheme.
    const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
    const firefoxUserPrefs = {
      // With no names, it cannot call home.
      "network.dns.disabled": true,
      "ui.prefersReducedMotion": 1,
      // How fast a test changes the address must not matter. Playwright tells Chromium the same.
      "dom.navigation.navigationRateLimit.count": 0,
    };
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium's sandbox does not work for root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-background-networking",
      // With no graphics card, its imitation takes more time than the page does.
      "--disable-gpu",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

export async function launch() {
  const browser = await launchBrowser();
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
