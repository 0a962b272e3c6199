import assert from "node:assert/strict";
import { click, idle, pageTest, shows } from "./chromium.js";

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

pageTest("a listing is loaded beside the registers and the angle, and can be undone", {}, async (page) => {
  await click(page, "Calculator");
  await press(page, "DEG 4 2 STO 1 CX");
  await page.getByLabel("A listing to load").fill("00.ИП1 01.С/П");
  await click(page, "Load the listing");
  await shows(page, ".calc-listing li", "ИП");
  assert.equal(await press(page, "RTN RUN"), "42.");
  assert.equal(await page.locator('[data-key="DEG"]').getAttribute("aria-pressed"), "true");
  await click(page, "Undo the load");
  await page.locator(".calc-listing li", { hasText: "ИП" }).waitFor({ state: "detached" });
});

pageTest("a pending F is shown, and Running only while it runs", {}, async (page) => {
  await click(page, "Calculator");
  await press(page, "F");
  await shows(page, "#view-calculator .aside", "Stopped at 00. F is pressed.");
  await press(page, "CX");
  await page.getByLabel("A listing to load").fill("00.БП 01.00");
  await click(page, "Load the listing");
  await shows(page, ".calc-listing li", "БП");
  await page.locator('[data-key="RUN"]').click();
  await shows(page, "#view-calculator .aside", "Running at");
  await press(page, "RUN");
  await shows(page, "#view-calculator .aside", "Stopped at");
});
