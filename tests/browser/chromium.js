// One headless Chromium for a file of tests, and a fresh profile for each test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { SITE, serveFolder } from "./static-host.js";
import { PATIENCE, startStudio } from "./studio.js";

/** Whether to test the static site in place of the server. */
const ON_SITE = Boolean(process.env.ON_SITE);

const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** It is launched by the first test, since a file may have none that suits the static site. */
let browser;

function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "put chromium on PATH, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: OFFLINE });
}

after(() => browser?.close());

/** Runs `body(page, studio)` on a new studio. An error on the page's console fails the test, unless it is that the studio is away or a search is stopped. */
export function pageTest(name, { contents, binary, fragment = "", device, needsServer, isOnSite = ON_SITE }, body) {
  if (isOnSite && needsServer) return;
  test(name, async (t) => {
    const studio = isOnSite ? await serveFolder(t, SITE) : await startStudio(t, contents, [], binary);
    browser ??= await launch();
    const profile = await browser.newContext({ reducedMotion: "reduce", ...device });
    const page = await profile.newPage();
    const errors = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !/ERR_CONNECTION|ERR_FILE_NOT_FOUND/.test(message.text())) errors.push(message.text());
    });
    page.on("dialog", (dialog) => dialog.accept());
    try {
      await page.goto(studio.url + fragment);
      if (isOnSite && contents) await openFile(page, contents);
      await body(page, studio);
      assert.deepEqual(errors, []);
    } finally {
      for (const error of errors) t.diagnostic(error);
      await profile.close();
    }
  });
}

async function openFile(page, contents) {
  await click(page, "Open");
  await page.getByLabel("Choose a file").setInputFiles({ name: "pack.txt", mimeType: "text/plain", buffer: Buffer.from(contents) });
  await page.waitForFunction(() => document.querySelector("dialog textarea").value);
  await click(page, "Open pack");
  await page.locator("dialog").waitFor({ state: "detached" });
}

export function click(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Waits until the element shows the text, a string or a pattern. */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).waitFor();
}

/** Waits until the element is there and has no request under way. */
export function idle(page, selector) {
  return page.locator(`${selector}:not([aria-busy="true"])`).waitFor();
}

export function showsPar(page, par) {
  return shows(page, "#par", new RegExp(`^\\D*${par}\\D*$`));
}

/** Makes the first level of PACK that of SANDY_PACK. */
export async function paintSand(page) {
  await showsPar(page, 1);
  await click(page, "sand");
  await page.locator('#board [data-cell="3,1"]').click();
  await showsPar(page, 2);
}

export async function chooseMore(page, name) {
  await page.locator("summary", { hasText: "More" }).click();
  await click(page, name);
}

/** The pack's text. */
export function textOf(page) {
  return page.locator("#text").inputValue();
}
