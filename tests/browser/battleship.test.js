import assert from "node:assert/strict";
import { click, idle, pageTest, shows } from "./chromium.js";

pageTest("a game of Battleship is played to its end", {}, async (page) => {
  await click(page, "Battleship");
  const open = page.locator("#enemy [data-cell]:enabled");
  await open.first().waitFor();
  const over = async () => /\b(wins?|won)\b/i.test(await page.locator("#battle-status").textContent());
  let shots = 0;
  for (; shots < 100 && !(await over()); shots++) {
    const cell = await open.first().getAttribute("data-cell");
    await open.first().click();
    await page.locator(`#enemy [data-cell="${cell}"]:disabled`).waitFor();
    await idle(page, "#enemy");
  }
  assert.ok(shots > 0 && (await over()), `no winner after ${shots} shots`);
});

pageTest("a game on paper survives a reload", {}, async (page) => {
  await click(page, "Battleship");
  await page.getByLabel("Game", { exact: true }).selectOption("paper");
  await click(page, "Miss");
  await shows(page, ".battle-log", /miss/);
  const log = await page.locator(".battle-log").textContent();
  await page.reload();
  await shows(page, ".battle-log", log);
  assert.equal(await page.getByLabel("Game", { exact: true }).inputValue(), "paper");
});
