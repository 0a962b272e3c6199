import assert from "node:assert/strict";
import { click, idle, pageTest } from "./chromium.js";

/** Presses keys by their Latin names, letting each finish, and reads the display. */
async function press(page, keys) {
  for (const key of keys.split(" ")) {
    await page.locator(`[data-key="${key}"]`).click();
    await idle(page, "#keypad");
  }
  return (await page.locator("#display").textContent()).trim();
}

pageTest("the 1986 game's control example runs on the keys", {}, async (page) => {
  await click(page, "Calculator");
  await click(page, "Load the 1986 game");
  await idle(page, "#keypad");
  assert.equal(await press(page, "1 2 3 RTN RUN"), "0.");
  assert.equal(await press(page, "RCL 9"), "79.");
  assert.equal(await press(page, "RTN RUN"), "101.");
  assert.equal(await press(page, "1 1 RUN"), "101.", "a hit");
  assert.equal(await press(page, "1 2 RUN"), "0.", "a miss");
  assert.equal(await press(page, "RUN"), "39.", "its own shot");
});

pageTest("Enter after a click is the calculator's own, and its memory survives a reload", {}, async (page) => {
  await click(page, "Calculator");
  await press(page, "7");
  await page.keyboard.press("Enter");
  assert.equal(await press(page, "8"), "8.");
  await page.reload();
  assert.equal(await press(page, "*"), "56.");
});
