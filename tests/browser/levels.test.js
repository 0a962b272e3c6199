import assert from "node:assert/strict";
import { readFile, rm } from "node:fs/promises";
import { click, pageTest, paintSand, shows, showsPar } from "./chromium.js";
import { CLOCK_GAME } from "./games.js";
import { PACK, SANDY_PACK } from "./studio.js";

/** A link as version 1 wrote it, which must open for good: the second level has par 3. */
const VERSION_1_LINK =
  "#v1=eyJwdXp6bGUiOiJnb2xmIiwidGV4dCI6IiMjIyNcbiNAbyNcbiMjIyNcblxuOyDQmtC70LXRgtC60LBcbiMjIyMjI1xuI0AuLm8jXG4jIyMjIyNcbiIsImxldmVsIjoxfQ";

pageTest("without a file it opens on a solved example", {}, async (page) => {
  await shows(page, "#par", /\d/);
});

pageTest("drawing changes the par, and undo brings it back", { contents: PACK }, async (page) => {
  await paintSand(page);
  await page.keyboard.press("Control+z");
  await showsPar(page, 1);
});

pageTest("saving changes the painted cell alone", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await paintSand(page);
  await click(page, "Save");
  await shows(page, "#status", /Saved/);
  assert.equal(await readFile(file, "utf8"), SANDY_PACK);
  await page.reload();
  await showsPar(page, 2);
});

pageTest("a hole in the border keeps the level's ice", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await showsPar(page, 1);
  await click(page, "ice");
  await page.locator('#board [data-cell="3,0"]').click();
  await click(page, "Save");
  await shows(page, "#status", /Saved/);
  assert.match(await readFile(file, "utf8"), /^###_###\n#@___o#$/m);
});

pageTest("unsaved work survives a reload", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await paintSand(page);
  await page.reload();
  await showsPar(page, 2);
  assert.equal(await readFile(file, "utf8"), PACK);
});

pageTest("with no room to keep work, it says so and asks before leaving", { contents: PACK, needsServer: true }, async (page) => {
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // Try a smaller piece.
      }
    }
  });
  await paintSand(page);
  await shows(page, "#status", /cannot keep your work/);
  await page.locator("summary", { hasText: "More" }).click();
  await click(page, "Revert");
  await shows(page, "#status", /Could not revert/);
  await page.locator("summary", { hasText: "More" }).click();
  const [copy] = await Promise.all([page.waitForEvent("download"), click(page, "Download a copy")]);
  assert.equal(await readFile(await copy.path(), "utf8"), SANDY_PACK);
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.reload()]);
  assert.equal(question.type(), "beforeunload");
});

pageTest("a resize keeps the level's spaces, and is undone from its field", { contents: PACK }, async (page) => {
  await showsPar(page, 1);
  await page.getByLabel("Width").press("ArrowUp");
  assert.match(await page.locator("textarea").inputValue(), /^#@ {3}o #$/m);
  await page.keyboard.press("Control+z");
  assert.equal(await page.locator("textarea").inputValue(), PACK);
});

pageTest("two tabs on one pack keep both drafts", { contents: PACK, needsServer: true }, async (page) => {
  await showsPar(page, 1);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await paintSand(other);
  await other.close();
  await click(page, "sand");
  await page.locator('#board [data-cell="2,1"]').click();
  await page.reload();
  await page.locator(".packs select").last().selectOption({ label: "Another tab's pack.txt" });
  assert.equal(await page.locator("textarea").inputValue(), SANDY_PACK);
});

pageTest("unsaved work outlives its file", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await paintSand(page);
  await rm(file);
  await page.locator("summary", { hasText: "More" }).click();
  await click(page, "Revert");
  await shows(page, "#status", /Could not revert/);
  await page.reload();
  await shows(page, "#status", /Edits to pack.txt/);
  await showsPar(page, 2);
});

pageTest("a pasted pack opens as the puzzle it is", { contents: PACK }, async (page) => {
  await click(page, "Open");
  await page.getByLabel("Read it as").selectOption("cube");
  await page.getByLabel("Or paste a pack or a link").fill(SANDY_PACK);
  await click(page, "Open pack");
  await shows(page, "#status", /Opened/);
  assert.equal(await page.locator(".packs select").first().inputValue(), "golf");
});

pageTest("a version 1 link opens", { fragment: VERSION_1_LINK }, async (page) => {
  await showsPar(page, 3);
  await shows(page, "body", "Клетка");
});

const MARKUP = '<img id="planted" src="x" onerror="document.title=1">';

pageTest("markup in a title stays text", { contents: PACK.replace("Corridor", MARKUP) }, async (page) => {
  await showsPar(page, 1);
  await shows(page, "body", MARKUP);
  assert.equal(await page.locator("#planted").count(), 0);
});

pageTest("a wrong par is corrected in place", { contents: PACK.replace("###", "par: 1\n###") }, async (page) => {
  await paintSand(page);
  await click(page, "Correct it");
  await page.locator(".claim").waitFor({ state: "hidden" });
  assert.equal(await page.locator("textarea").inputValue(), SANDY_PACK.replace("###", "par: 2\n###"));
});

for (const [name, retype] of Object.entries({
  "no-break spaces": (text) => text.replace(/^#/gm, "  #").replaceAll(" ", "\u00a0"),
  "tabs around its rows": (text) => text.replace(/^#.*/gm, "\t$&\t"),
})) {
  pageTest(`a pack with ${name} is painted, and keeps them`, { contents: retype(PACK) }, async (page) => {
    await paintSand(page);
    assert.equal(await page.locator("textarea").inputValue(), retype(SANDY_PACK));
  });
}

pageTest("a half-typed rule shows its error, and dims the board", { contents: CLOCK_GAME }, async (page) => {
  const cell = page.locator('#board [data-cell="3,1"]');
  await cell.waitFor();
  await page.locator("textarea").fill(CLOCK_GAME.replace("no Ball", "no Bal"));
  await shows(page, "#notices", /Line 25, error:.*“bal”/i);
  assert.equal(await page.locator("#board .faded").count(), 1);
  assert.ok(await cell.isVisible());
  await page.locator("textarea").fill(CLOCK_GAME);
  await page.locator("#board .faded").waitFor({ state: "detached" });
});

pageTest("a wrong par is corrected in a game's comment", {}, async (page) => {
  await page.getByLabel("Puzzle").selectOption("puzzlescript");
  await shows(page, "h2", "Rules and levels");
  const game = await page.locator("textarea").inputValue();
  await page.locator("textarea").fill(game.replace(/\(par: \d+\)/, "(par: 99)"));
  await click(page, "Correct it");
  assert.equal(await page.locator("textarea").inputValue(), game);
});

pageTest("a wrong par is corrected in a title, and in that level alone", { contents: "; Par 4 hole\n####\n#@o#\n####\n\n; Par 4\n####\n#o@#\n####\n" }, async (page) => {
  await click(page, "Correct it");
  assert.equal(await page.locator("textarea").inputValue(), "; Par 1 hole\n####\n#@o#\n####\n\n; Par 4\n####\n#o@#\n####\n");
});

pageTest("saving a sketch says that it cannot be played", { contents: "#####\n#@?o#\n#####\n" }, async (page) => {
  await click(page, "Save");
  await page.getByText("Level 1 has free cells").waitFor();
});

pageTest("so does downloading a copy of it", { contents: "#####\n#@?o#\n#####\n" }, async (page) => {
  await page.locator("summary", { hasText: "More" }).click();
  await click(page, "Download a copy");
  await page.getByText("Level 1 has free cells").waitFor();
});

pageTest("What if shows the par with the tile in each cell", { contents: PACK }, async (page) => {
  await showsPar(page, 1);
  await page.getByLabel("What if").check();
  await page.locator(".mark.none").first().waitFor();
  await click(page, "sand");
  await page.locator(".mark.harder").first().waitFor();
  assert.deepEqual(await page.locator(".mark.harder").allTextContents(), ["↑2", "↑2", "↑2"]);
});

pageTest("a border of wall and water moves with the edge", { contents: "#####\n#@ o~\n#~~##\n" }, async (page) => {
  await showsPar(page, 1);
  await page.getByLabel("Width").press("ArrowUp");
  await page.getByLabel("Height").press("ArrowUp");
  assert.equal(await page.locator("textarea").inputValue(), "######\n#@ o ~\n#    ~\n#~~###\n");
});

pageTest("Ctrl-S saves what is being typed, however often it is pressed", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await showsPar(page, 1);
  await page.locator("summary", { hasText: "Options" }).click();
  await page.getByLabel("edge").pressSequentially("water");
  const answers = [];
  const answered = new Promise((resolve) => {
    page.on("response", (response) => {
      if (response.url().endsWith("/save") && answers.push(response.json()) === 2) resolve();
    });
  });
  await page.evaluate(() => {
    const press = { key: "s", ctrlKey: true, bubbles: true };
    for (const _ of [1, 2]) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", press));
  });
  await answered;
  assert.deepEqual((await Promise.all(answers)).map(({ error }) => error), [undefined, undefined]);
  assert.equal(await readFile(file, "utf8"), PACK.replace("###", "edge: water\n###"));
});

pageTest("an opened pack is reverted after a reload", {}, async (page) => {
  await click(page, "Open");
  await page.getByLabel("Or paste a pack or a link").fill(PACK);
  await click(page, "Open pack");
  await paintSand(page);
  await page.reload();
  await showsPar(page, 2);
  await page.locator("summary", { hasText: "More" }).click();
  await click(page, "Revert");
  assert.equal(await page.locator("textarea").inputValue(), PACK);
});

const MATRIX = '; Matrix\n["#####", "#@.o#", "#####"]\n';

pageTest("a link holds one level, in whatever form", { contents: `${MATRIX}\n${PACK}` }, async (page) => {
  await showsPar(page, 2);
  await click(page, "Share");
  const [, payload] = (await page.locator("#link").inputValue()).split("#v1=");
  assert.deepEqual(JSON.parse(Buffer.from(payload, "base64url")), { puzzle: "golf", text: MATRIX, level: 0 });
});
