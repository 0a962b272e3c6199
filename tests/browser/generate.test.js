import assert from "node:assert/strict";
import { click, pageTest, shows, showsPar, textOf } from "./chromium.js";
import { COLLECTING_GAME } from "./games.js";
import { PACK } from "./studio.js";

/** Orders levels, and returns the first with its par. */
async function firstResult(page) {
  await click(page, "Generate");
  await click(page, "Find levels");
  const pick = page.locator("#results button").first();
  return [pick, Number((await pick.textContent()).match(/Par (\d+)/)[1])];
}

pageTest("a pick replaces the level that it was made from", { contents: PACK.split("\n\n")[1] }, async (page) => {
  await showsPar(page, 2);
  const [pick, par] = await firstResult(page);
  await pick.click();
  await showsPar(page, par);
  await shows(page, ".pager select", "1 of 1");
});

pageTest("a long search shows its progress, and can be stopped", { contents: PACK }, async (page) => {
  await showsPar(page, 1);
  await click(page, "Next level");
  await showsPar(page, 2);
  await click(page, "Generate");
  await page.getByLabel("Hardest").check();
  await page.getByLabel("How many").fill("24");
  await click(page, "Find levels");
  await shows(page, "#progress", /drafts tried/);
  await click(page, "Stop");
  await shows(page, "#progress", /the search was stopped/);
});

pageTest("an old result is added with its own par, and changes no other", { contents: PACK }, async (page) => {
  await showsPar(page, 1);
  await click(page, "Next level");
  await showsPar(page, 2);
  const [pick, par] = await firstResult(page);
  await click(page, "Previous level");
  await showsPar(page, 1);
  await pick.click();
  await shows(page, "#status", `of par ${par}`);
  await showsPar(page, par);
  const text = await textOf(page);
  assert.ok(PACK.split("\n\n").every((level) => text.includes(level)), text);
  assert.deepEqual(text.match(/^par: .*/gm), [`par: ${par}`]);
});

pageTest("a game's sketch is painted, and a pick is added with its par", { contents: COLLECTING_GAME }, async (page) => {
  await showsPar(page, 4);
  await page.locator('.palette button[title$="(?)"]').click();
  for (const cell of ["3,3", "2,3", "3,2", "4,4"]) await page.locator(`#board [data-cell="${cell}"]`).click();
  await click(page, "Generate");
  await page.getByText("Counts of cells").click();
  await page.locator("form").getByLabel(/^ball$/i).fill("1");
  await page.getByLabel("Par from").fill("6");
  const [pick] = await firstResult(page);
  await pick.click();
  await shows(page, "#status", "Added level 2, of par 6");
  assert.match(await textOf(page), /\.\.\?\?\.\n[^]*\(par: 6\)\n/);
});

pageTest("a game's seed is chosen", { contents: COLLECTING_GAME, needsServer: true }, async (page) => {
  await showsPar(page, 4);
  await page.getByLabel("Seed of chance").fill("seven");
  const asked = page.waitForRequest((request) => request.postData()?.includes('"chanceSeed":"seven"'));
  await page.keyboard.press("Enter");
  await asked;
  await showsPar(page, 4);
});
