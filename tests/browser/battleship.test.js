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

async function onPaper(page, rules = "classic") {
  await click(page, "Battleship");
  await page.getByLabel("Rules").selectOption(rules);
  await page.getByLabel("Game", { exact: true }).selectOption("paper");
  await shows(page, "#battle-status", "What is the reply");
}

pageTest("a double click is one reply, and Undo goes back to its cell", {}, async (page) => {
  await onPaper(page);
  await page.locator('#enemy [data-cell="0,0"]').click();
  await page.getByRole("button", { name: "Miss" }).dblclick({ delay: 60 });
  await shows(page, ".battle-log", "miss");
  await idle(page, "#enemy");
  assert.equal(await page.locator(".battle-log li").count(), 1);
  await click(page, "Undo");
  await page.locator('#enemy .aim[data-cell="0,0"]').waitFor();
});

pageTest("the odds know all that an outline shows", {}, async (page) => {
  await click(page, "Battleship");
  await page.locator(".battle-setup").getByLabel("Seed").fill("3");
  await page.getByLabel("Strength").selectOption("easy");
  await click(page, "New game");
  await shows(page, "#view-battleship", "Seed 3.");
  while ((await page.locator("#enemy .sea-hull").count()) === 0) {
    await page.locator("#enemy [data-cell]:enabled").first().click();
    await idle(page, "#enemy");
  }
  await page.getByLabel("Show the odds").check();
  await shows(page, "#view-battleship", "The chance of a ship");
  const hull = await page.locator('#enemy [aria-label*="ship"]').evaluateAll((cells) => cells.map((cell) => cell.dataset.reply));
  assert.ok(hull.length > 1 && hull.every((reply) => reply === "hit" || reply === "sunk"), String(hull));
});

pageTest("a new game is asked for, and a ship is placed by hand", {}, async (page) => {
  await click(page, "Battleship");
  await page.getByLabel("Your ships").fill("A1-A5 C1-C4 E1-E3 G1-G3 I1-I2");
  await click(page, "New game");
  await shows(page, "#view-battleship", /Your ships: .*I1-I2/);
  await page.locator('#own [aria-label^="I1,"]').click();
  await page.locator('#own [aria-label="I7"]').click();
  await shows(page, "#view-battleship", /Your ships: .*I7-I8/);
  await page.locator('#enemy [data-cell="0,0"]').click();
  await shows(page, "#battle-status", "You shoot");
  const [question] = await Promise.all([page.waitForEvent("dialog"), click(page, "New game")]);
  assert.match(question.message(), /Give up this game/);
});
