// What only the static site and the npm package's page do.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chooseMore, click, pageTest, paintSand, shows, showsPar } from "../chromium.js";
import { serveFolder } from "../static-host.js";
import { PACK, SANDY_PACK } from "../studio.js";
import { PACKAGE } from "./installed.js";

/** Its search goes on until it is stopped. */
const CROWDED = ["#".repeat(16), "#@             #", ...Array(5).fill("# $ $ $  . . . #\n#              #"), "#".repeat(16), ""].join("\n");

pageTest("the site works offline once it has loaded", { contents: PACK, isOnSite: true }, async (page, host) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  host.stop();
  await page.reload();
  await paintSand(page);
  const [saved] = await Promise.all([page.waitForEvent("download"), click(page, "Save")]);
  assert.equal(await readFile(await saved.path(), "utf8"), SANDY_PACK);
  await click(page, "Spiral");
  await shows(page, "#spiral-status", "Visits 63");
});

pageTest("a newer edit ends a search", { contents: CROWDED, isOnSite: true }, async (page) => {
  await shows(page, "#par", /Par is at least|Par unknown/);
  const ended = new Promise((resolve) => {
    for (const worker of page.workers()) worker.on("close", resolve);
    page.on("worker", (worker) => worker.on("close", resolve));
  });
  await page.locator("#text").fill(`; Again\n${CROWDED}`);
  await page.locator("#text").fill("#####\n#@$.#\n#####\n");
  await showsPar(page, 1);
  await ended;
});

pageTest("a picture is exported as PNG", { contents: PACK, isOnSite: true }, async (page) => {
  await showsPar(page, 1);
  const [picture] = await Promise.all([page.waitForEvent("download"), chooseMore(page, "Export PNG")]);
  assert.equal((await readFile(await picture.path())).toString("latin1", 1, 4), "PNG");
});

pageTest("the package's example gives hints that win", { isOnSite: true }, async (page) => {
  const cleanUps = [];
  const { url } = await serveFolder({ after: (cleanUp) => cleanUps.push(cleanUp) }, PACKAGE);
  try {
    await page.goto(`${url}example/`);
    await shows(page, "#board", "@");
    for (let moves = 0; moves < 8; moves++) {
      await click(page, "Hint");
      const [, first, rest] = (await page.locator("#status").textContent()).match(/^Try (.)(.*)\.$/);
      await page.keyboard.press(`Arrow${first.toUpperCase()}${rest}`);
    }
    await shows(page, "#status", "You win.");
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
});
