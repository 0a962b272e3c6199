// The main jobs again, in Firefox over WebDriver BiDi.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "puppeteer-core";
import { CLOCK_GAME, FLICK_GAME } from "./games.js";
import { PACK, PATIENCE, SANDY_PACK, startStudio } from "./studio.js";

let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "firefox-esr"));
  const executablePath = process.env.FIREFOX ?? onPath.find(existsSync);
  assert.ok(executablePath, "put firefox-esr on PATH, or name it in FIREFOX");
  browser = await launch({ browser: "firefox", executablePath, timeout: PATIENCE });
});

after(() => browser?.close());

function firefoxTest(name, contents, body) {
  test(`Firefox: ${name}`, async (t) => {
    const studio = await startStudio(t, contents);
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(studio.url);
    await body(page, studio);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

function click(page, name) {
  return page.locator(`xpath///button[normalize-space(.)="${name}" or @aria-label="${name}"]`).click();
}

function shows(page, selector, text) {
  const isShown = (where, what) => [...document.querySelectorAll(where)].some((node) => node.textContent.includes(what));
  return page.waitForFunction(isShown, { polling: 50 }, selector, text);
}

firefoxTest("a pack is painted, grown to five levels, reordered and saved", PACK, async (page, { file }) => {
  await shows(page, "#par", "Par 1");
  await click(page, "sand");
  await page.click('#board [data-cell="3,1"]');
  await shows(page, "#par", "Par 2");
  await click(page, "Pack");
  for (const count of [3, 4, 5]) {
    await click(page, "New level");
    await shows(page, "#pack button", `${count}. Room`);
  }
  await click(page, "Move later");
  await shows(page, "#pack button", "4. Room");
  await click(page, "Save");
  await shows(page, "#status", "Saved");
  const levels = (await readFile(file, "utf8")).trimEnd().split("\n\n");
  assert.equal(levels.length, 5);
  assert.deepEqual([levels[0], levels[3]], SANDY_PACK.trimEnd().split("\n\n"));
});

firefoxTest("a flickscreen game is won", FLICK_GAME, async (page) => {
  await shows(page, "#par", "Par 3");
  await click(page, "Play");
  await shows(page, "#outlook", "You can still win");
  for (const _ of [1, 2, 3]) await page.keyboard.press("ArrowRight");
  await shows(page, "#outlook", "Won in 3");
});

firefoxTest("a real-time game runs by itself", CLOCK_GAME, async (page) => {
  await click(page, "Play");
  await shows(page, ".remark", "Score 0");
  const first = await page.$eval("#board", (board) => board.innerHTML);
  await page.waitForFunction((old) => document.querySelector("#board").innerHTML !== old, { polling: 20 }, first);
});

firefoxTest("a matrix is read in order", undefined, async (page) => {
  await click(page, "Spiral");
  await page.locator('[aria-label="A matrix to read"]').fill("[[1,2],[3,4]]");
  await shows(page, "#spiral-status", "Visits 4 of 4");
  assert.equal(await page.$eval("#spiral-order", (order) => order.value), "[1,2,4,3]");
});
