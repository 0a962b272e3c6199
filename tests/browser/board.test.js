import assert from "node:assert/strict";
import { click, pageTest, shows, showsPar, textOf } from "./chromium.js";
import { PACK } from "./studio.js";

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

async function centreOf(page, cell) {
  const { x, y, width, height } = await page.locator(`#board [data-cell="${cell}"]`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Draws a finger through some cells. */
async function swipe(page, cells) {
  const screen = await page.context().newCDPSession(page);
  for (const [index, cell] of cells.entries()) {
    const touchPoints = [await centreOf(page, cell)];
    await screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
  }
  // A finger that is still moving as it lifts is a fling, and the next tap would only stop that.
  await page.waitForTimeout(150);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

pageTest("a dragged ball leaves the walls that it passes", { contents: "#######\n#@#. o#\n#######\n" }, async (page) => {
  await shows(page, "#par", "No solution");
  for (const cell of ["1,1", "2,1", "3,1", "4,1"]) {
    await page.locator(`#board [data-cell="${cell}"]`).hover();
    if (cell === "1,1") await page.mouse.down();
  }
  await page.mouse.up();
  await showsPar(page, 1);
  assert.equal(await textOf(page), "#######\n#_#.@o#\n#######\n");
});

pageTest("a ball that an option places is drawn", { contents: "ball: 1,1\n#####\n#  o#\n#####\n" }, async (page) => {
  await showsPar(page, 1);
  assert.equal(await page.locator('#board g[transform="translate(72 72)"]').count(), 1);
});

pageTest("a zoomed board scrolls", { contents: PACK }, async (page) => {
  await showsPar(page, 1);
  const overflow = () => page.locator(".viewport").evaluate((node) => node.scrollWidth - node.clientWidth);
  assert.equal(await overflow(), 0);
  for (const _ of [1, 2, 3]) await click(page, "Zoom in");
  assert.ok((await overflow()) > 100);
});

pageTest("a message names no flag, and has no backtick", { contents: "@__o\n" }, async (page) => {
  await shows(page, ".summary .remark", "edge: wall");
  assert.doesNotMatch(await page.locator("#view-levels").innerText(), /--|`/);
});

pageTest("the ghosts' legend is of their own map", {}, async (page) => {
  await page.getByLabel("Puzzle").selectOption("ghosts");
  await shows(page, ".tools .aside", "marked + would escape");
  assert.doesNotMatch(await page.locator(".tools .aside").textContent(), /dead end/);
});

pageTest("Back returns to the last view", {}, async (page) => {
  await click(page, "Spiral");
  await click(page, "Calculator");
  await page.goBack();
  await page.locator("#view-spiral").waitFor();
  await page.goBack();
  await shows(page, "#par", /\d/);
});

pageTest("on a phone, a level is painted and won by touch, on one screen", { contents: PACK, device: PHONE }, async (page) => {
  await showsPar(page, 1);
  const sand = page.getByRole("button", { name: "sand", exact: true });
  const [board, tool] = [await page.locator("#board").boundingBox(), await sand.boundingBox()];
  assert.ok(Math.max(board.y + board.height, tool.y + tool.height) <= PHONE.viewport.height);
  await sand.tap();
  await swipe(page, ["2,1", "3,1"]);
  await showsPar(page, 3);
  await page.getByRole("button", { name: "Play", exact: true }).tap();
  await shows(page, "#outlook", "You can still win");
  for (const _ of [1, 2, 3]) await swipe(page, ["1,1", "2,1", "4,1"]);
  await shows(page, "#outlook", "Won in 3");
});

pageTest("on a phone, a pack is reordered by touch", { contents: PACK, device: PHONE }, async (page) => {
  await page.getByRole("button", { name: "Pack", exact: true }).tap();
  await page.locator("#pack button", { hasText: "2. Room" }).tap();
  await page.getByRole("button", { name: "Move earlier" }).tap();
  await shows(page, "#pack button", "1. Room");
});
