import { click, pageTest, shows } from "./chromium.js";

pageTest("the spiral view shows a grid and describes its walk", {}, async (page) => {
  await click(page, "Spiral");
  await page.locator('.spiral-tiles [data-cell="0,0"]').waitFor();
  await shows(page, "#spiral-status", /\d/);
});
