// A puzzle that was written outside kletka gets the whole page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { click, pageTest, shows } from "./chromium.js";
import { GATES, PACK } from "./studio.js";

const GOLF = { puzzle: "golf", text: PACK, level: 0 };
const GOLF_LINK = `#v1=${Buffer.from(JSON.stringify(GOLF)).toString("base64url")}`;

pageTest("an outside puzzle is painted, played, generated and exported", { binary: GATES, needsServer: true }, async (page) => {
  await shows(page, "#par", "Par 15");
  assert.deepEqual(await page.getByLabel("Puzzle").locator("option").allTextContents(), ["gates"]);
  await click(page, "lever");
  await page.locator('#board [data-cell="0,1"]').click();
  await shows(page, "#par", "Par 7");
  await page.locator("#board .route.player").waitFor();
  const textures = await page.locator("#board .tiles").evaluateAll((tiles) =>
    tiles.map((tile) => document.getElementById(tile.getAttribute("fill").slice(5, -1))?.innerHTML),
  );
  assert.equal(new Set(textures.filter(Boolean)).size, 5);

  await click(page, "Play");
  await shows(page, "#outlook", "You can still win");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("h");
  await shows(page, ".words", "Hint: throw.");
  await click(page, "Throw");
  await shows(page, ".remark", "Score 2");
  await page.locator("#board").focus();
  for (const key of ["z", "t", "ArrowDown", ...Array(4).fill("ArrowRight")]) await page.keyboard.press(key);
  await shows(page, "#outlook", "Won in 7, on par!");

  await click(page, "Generate");
  await click(page, "Find levels");
  await page.locator("#results button").first().waitFor();
  await page.locator("summary", { hasText: "More" }).click();
  const [picture] = await Promise.all([page.waitForEvent("download"), click(page, "Export SVG")]);
  assert.match(await readFile(await picture.path(), "utf8"), /<svg[^]*red gate/);
});

pageTest("a link or a draft of a puzzle that the studio lacks is kept", { binary: GATES, fragment: GOLF_LINK, needsServer: true }, async (page) => {
  await shows(page, "#status", "for the puzzle “golf”");
  const ids = ["example:golf:Example", "import:1:Mine"];
  const drafts = Object.fromEntries(ids.map((id) => [`kletka:v1:null:${id}`, JSON.stringify({ ...GOLF, id, name: "Mine" })]));
  await page.evaluate((stored) => void Object.assign(localStorage, stored), drafts);
  await page.reload();
  await shows(page, "#par", "Par 15");
  assert.ok(page.url().endsWith(GOLF_LINK));
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), drafts);
});
