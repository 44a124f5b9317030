import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Chromium calls its maker's services unless it is told not to. */
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  return ["chromium", "chromium-browser"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}

export function launchBrowser() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("These tests need chromium on the PATH: apt-get install chromium");
  return chromium.launch({ executablePath, args: QUIET });
}

/**
 * Opens a page that may ask only for addresses that start with `root`. Any other request, and any script error, breach
 * of the content policy or alert, is put in `mishaps`.
 */
export async function openPage(browser, root, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 }, ...options });
  const mishaps = [];
  page.setDefaultTimeout(90_000);
  await page.route(
    ({ href }) => !href.startsWith(root),
    (route) => {
      mishaps.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && mishaps.push(message.text()));
  page.on("dialog", (dialog) => {
    mishaps.push(`alert: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.goto(root);
  return { page, mishaps };
}
