import assert from "node:assert/strict";
import { click, pageTest, shows, showsPar } from "./chromium.js";
import { CLOCK_GAME, FLICK_GAME } from "./games.js";
import { SANDY_PACK } from "./studio.js";

pageTest("a level is won from the keyboard", { contents: SANDY_PACK }, async (page) => {
  await showsPar(page, 2);
  await click(page, "Play");
  await shows(page, "#outlook", /\S/);
  await page.keyboard.press("h");
  await shows(page, ".words", "Hint: right.");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#outlook", /Won/);
});

pageTest("undo takes back a move through a real-time game's ticks", { contents: CLOCK_GAME, needsServer: true }, async (page) => {
  await click(page, "Play");
  await shows(page, "#outlook", /\S/);
  await page.keyboard.press("ArrowRight");
  const played = (pattern) =>
    page.waitForRequest((request) => request.url().endsWith("/play") && pattern.test(request.postDataJSON().orders));
  await played(/Rt/);
  await shows(page, ".remark", "Score 1");
  await Promise.all([played(/^t+$/), page.keyboard.press("z")]);
  await shows(page, ".remark", "Score 0");
});

pageTest("the clock goes on after keys and clicks", { contents: CLOCK_GAME, needsServer: true }, async (page) => {
  await click(page, "Play");
  await shows(page, "#outlook", /\w/);
  await click(page, "Right");
  await page.keyboard.press("ArrowLeft");
  await page.waitForRequest((request) => /Rt*Lttt/.test(request.postData() ?? ""));
});

pageTest("after a click on a button, the keys are the board's", { contents: SANDY_PACK }, async (page) => {
  await showsPar(page, 2);
  await click(page, "Play");
  await click(page, "Right");
  await shows(page, ".remark", "Score 1");
  await page.keyboard.press("Space");
  await page.keyboard.press("ArrowLeft");
  await shows(page, ".remark", "Score 2");
  await shows(page, "#outlook", "You can still win");
});

pageTest("a flickscreen game shows one screen at a time", { contents: FLICK_GAME }, async (page) => {
  await showsPar(page, 3);
  await click(page, "Play");
  await shows(page, "#outlook", "You can still win");
  assert.equal(await page.locator("#board [data-cell]").count(), 6);
  for (const _ of [1, 2, 3]) await page.keyboard.press("ArrowRight");
  await shows(page, "#outlook", "Won in 3");
  assert.equal(await page.locator("#board [data-cell]").count(), 6);
});

pageTest("a zoomscreen game follows the player", { contents: FLICK_GAME.replace("flickscreen 3x2", "zoomscreen 3x1") }, async (page) => {
  await showsPar(page, 3);
  await click(page, "Play");
  await shows(page, "#outlook", "You can still win");
  assert.equal(await page.locator("#board [data-cell]").count(), 3);
});
