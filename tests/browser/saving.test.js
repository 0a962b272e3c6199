import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { chooseMore, click, pageTest, paintSand, shows, showsPar, textOf } from "./chromium.js";
import { PACK, SANDY_PACK } from "./studio.js";

const OTHER = "; Other\n######\n#@..o#\n######\n";

async function textOfPack(page, label) {
  await page.getByLabel("Pack", { exact: true }).selectOption({ label });
  return textOf(page);
}

pageTest("an old tab does not save over another file", { contents: PACK, needsServer: true }, async (page, studio) => {
  await paintSand(page);
  await studio.stop();
  const { file } = await studio.startAgain(PACK);
  const [copy] = await Promise.all([page.waitForEvent("download"), click(page, "Save")]);
  await shows(page, "#status", /another file/);
  assert.equal(await readFile(await copy.path(), "utf8"), SANDY_PACK);
  assert.equal(await readFile(file, "utf8"), PACK);
});

pageTest("a saved version outlives its being overwritten", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await paintSand(page);
  await click(page, "Save");
  await shows(page, "#status", /Saved/);
  await writeFile(file, OTHER);
  await chooseMore(page, "Revert");
  await showsPar(page, 3);
  assert.equal(await textOfPack(page, "The earlier pack.txt"), SANDY_PACK);
});

for (const [choice, onDisk, label, kept] of [
  [/^Save mine/, SANDY_PACK, "The disk's pack.txt", OTHER],
  [/^Load the disk's/, OTHER, "Edits to pack.txt", SANDY_PACK],
]) {
  pageTest(`a file that has changed gives a choice: ${choice.source}`, { contents: PACK, needsServer: true }, async (page, { file }) => {
    await paintSand(page);
    await writeFile(file, OTHER);
    await click(page, "Save");
    await page.getByRole("button", { name: choice }).click();
    await shows(page, "#status", /^(Saved|Read) pack.txt/);
    assert.equal(await readFile(file, "utf8"), onDisk);
    assert.equal(await textOfPack(page, label), kept);
  });
}

pageTest("a broken level is reported on opening and on saving", { contents: PACK.replace("#     o#", "#  x  o#"), needsServer: true }, async (page) => {
  await shows(page, "#status", /Opened.*line 14, column 4/);
  await click(page, "Save");
  await shows(page, "#status", /Saved.*line 14, column 4/);
});

pageTest("a shared link follows the edits", { contents: PACK }, async (page) => {
  await showsPar(page, 1);
  await click(page, "Share");
  await paintSand(page);
  const [, payload] = (await page.locator("#link").inputValue()).split("#v1=");
  assert.match(JSON.parse(Buffer.from(payload, "base64url")).text, /#@ \. o#/);
});

pageTest("an edit is answered once the server is back", { contents: PACK, needsServer: true }, async (page, studio) => {
  await showsPar(page, 1);
  await studio.stop();
  await page.locator("#text").fill(SANDY_PACK);
  await page.locator("#away").waitFor();
  await studio.startAgain(PACK);
  await showsPar(page, 2);
  await page.locator("#away").waitFor({ state: "hidden" });
});
