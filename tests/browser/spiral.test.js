import assert from "node:assert/strict";
import { click, pageTest, shows } from "./chromium.js";

pageTest("the spiral view shows a grid and describes its walk", {}, async (page) => {
  await click(page, "Spiral");
  await page.locator('.spiral-tiles [data-cell="0,0"]').waitFor();
  await shows(page, "#spiral-status", /\d/);
});

pageTest("a pasted matrix is read in order, and survives a reload", {}, async (page) => {
  await click(page, "Spiral");
  await page.getByLabel("A matrix to read").fill("[[1,2,3],[4,5,6],[7,8,9]]");
  await shows(page, "#spiral-status", "Visits 9 of 9");
  await page.reload();
  await shows(page, "#spiral-status", "Visits 9 of 9");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await click(page, "Copy the order");
  await shows(page, "#spiral-status", "copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "[1,2,3,6,9,8,7,4,5]");
});
