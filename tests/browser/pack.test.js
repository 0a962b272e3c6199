import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chooseMore, click, idle, pageTest, shows, showsPar, textOf } from "./chromium.js";
import { COLLECTING_GAME } from "./games.js";
import { PACK } from "./studio.js";

const titlesIn = (text) => text.match(/^; .*/gm).map((line) => line.slice(2));

async function rename(page, title) {
  await page.getByLabel("Title").fill(title);
  await page.keyboard.press("Enter");
  await shows(page, '#pack [aria-current="true"]', title);
}

pageTest("a pack of five is made from nothing, reordered and saved", {}, async (page) => {
  await shows(page, "#par", /\d/);
  await chooseMore(page, "New pack");
  await shows(page, "#status", "Opened New pack");
  await click(page, "Pack");
  await idle(page, "#pack");
  await rename(page, "One");
  for (const [index, title] of ["Two", "Three", "Four", "Five"].entries()) {
    await click(page, index % 2 ? "Duplicate" : "New level");
    await shows(page, '#pack [aria-current="true"]', `${index + 2}. `);
    await rename(page, title);
  }
  await click(page, "Move earlier");
  await shows(page, "#pack button", "4. Five");
  await page.locator("#pack button").first().dragTo(page.locator("#pack button").nth(2));
  await shows(page, "#pack button", "3. One");
  await click(page, "Delete");
  await shows(page, "#pack button", "3. Five");
  await click(page, "Undo");
  await shows(page, "#pack button", "3. One");
  const [saved] = await Promise.all([page.waitForEvent("download"), click(page, "Save")]);
  assert.deepEqual(titlesIn(await readFile(await saved.path(), "utf8")), ["Two", "Three", "One", "Five", "Four"]);
});

const TRAP = "; Trap\n#####\n## ##\n# @o#\n## ##\n#####\n";

pageTest("the curve marks a level that is out of order", { contents: `${TRAP}\n${PACK}` }, async (page) => {
  await click(page, "Pack");
  await shows(page, "#pack button", /1\. Trap.*Par 1 · difficulty \d.*Out of order/);
  assert.equal(await page.locator("#curve i").count(), 3);
  await click(page, "Move later");
  await click(page, "Move later");
  await shows(page, "#pack button", "3. Trap");
  assert.equal(await page.locator("#pack .error").count(), 0);
});

pageTest("the bench is on the board", { contents: COLLECTING_GAME }, async (page) => {
  await showsPar(page, 4);
  await shows(page, "#mechanics", "Needs take.");
  await shows(page, ".figures div", /Events\s*1/);
  await click(page, "Storyboard");
  await page.waitForFunction(() => document.querySelector(".storyboard")?.naturalWidth > 0);
  await click(page, "Close");
  await click(page, "Simplify");
  await shows(page, "#status", "Simplified");
  await showsPar(page, 4);
  assert.ok((await textOf(page)).length < COLLECTING_GAME.length);
});

pageTest("Sokoban shows key moments, and no dead ends where none is yet", {}, async (page) => {
  await page.getByLabel("Puzzle").selectOption("sokoban");
  await page.getByLabel("Level", { exact: true }).selectOption("4");
  await showsPar(page, 45);
  await page.locator(".mark.moment").first().waitFor();
  assert.equal(await page.locator(".mark.none").count(), 0);
});

pageTest("a change of rules changes the pack's pars", { contents: COLLECTING_GAME }, async (page) => {
  await click(page, "Pack");
  await shows(page, "#pack button", "Par 4");
  await click(page, "Edit");
  await page.locator("#text").fill(COLLECTING_GAME.replace("-> [ > Player | ]", "-> [ Player | ]"));
  await click(page, "Add level");
  await shows(page, ".pager select", "2 of 2");
  await page.locator("#text").fill((await textOf(page)).replace("[ > Player | Ball ] -> [ Player | ]", "[ > Player | ... | Ball ] -> [ Player | ... | ]"));
  await click(page, "Add level");
  await shows(page, ".pager select", "3 of 3");
  await click(page, "Pack");
  await shows(page, "#pack button", /^1\..*Par 3/);
});

pageTest("Ctrl-S saves a title that is being typed", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await click(page, "Pack");
  await idle(page, "#pack");
  await page.getByLabel("Title").fill("Hall");
  await page.keyboard.press("Control+s");
  await shows(page, "#status", "Saved");
  assert.equal(await readFile(file, "utf8"), PACK.replace("Corridor", "Hall"));
});
