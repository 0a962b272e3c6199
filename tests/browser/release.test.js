// Requests, links and drafts from kletka 0.1.0 keep working. That version wrote the fixtures in
// tests/release, and they must never be written again.

import assert from "node:assert/strict";
import { readFileSync, realpathSync } from "node:fs";
import { test } from "node:test";
import { click, pageTest, shows } from "./chromium.js";
import { PACK, SANDY_PACK, startStudio } from "./studio.js";

const fixture = (name) => readFileSync(new URL(`../release/${name}`, import.meta.url), "utf8");
const showsPar = (page, par) => shows(page, "#par", new RegExp(`^\\D*${par}\\D*$`));

/** The key follows the file's path, help is for people, and the others choose among equally short routes. */
const MAY_CHANGE = new Set(["key", "help", "moves", "routes", "hint"]);

/** Demands every field of `released`, with its value. There may be more fields, and more examples. */
function assertKeeps(now, released, place) {
  if (released === null || typeof released !== "object") return assert.equal(now, released, place);
  assert.equal(now?.constructor, released.constructor, place);
  if (Array.isArray(released) && !place.endsWith(".examples")) assert.equal(now.length, released.length, place);
  for (const [name, value] of Object.entries(released)) {
    if (value !== null && MAY_CHANGE.has(name)) assert.equal(now[name]?.constructor, value.constructor, `${place}.${name}`);
    else assertKeeps(now[name], value, `${place}.${name}`);
  }
}

test("every route answers as released", async (t) => {
  const { url } = await startStudio(t, fixture("stored/golf.txt"));
  for (const [index, line] of fixture("routes.jsonl").trimEnd().split("\n").entries()) {
    const { route, pack, request, status, type, reply } = JSON.parse(line);
    await t.test(`${route}, on line ${index + 1}`, async () => {
      const response = await fetch(new URL(`/api/${route}`, url), {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(pack ? { ...request, text: fixture(`stored/${pack}`) } : request),
      });
      const body = await response.text();
      assert.deepEqual([response.status, response.headers.get("content-type")], [status, type], body);
      // A stream ends with its result.
      if (reply) assertKeeps(JSON.parse(body.trimEnd().split("\n").at(-1)), reply, route);
    });
  }
});

for (const { puzzle, par, fragment } of JSON.parse(fixture("stored/links.json"))) {
  pageTest(`a released link to a level of ${puzzle} opens`, { fragment }, async (page) => {
    const { text } = JSON.parse(Buffer.from(fragment.slice("#v1=".length), "base64url"));
    await showsPar(page, par);
    assert.equal(await page.locator("textarea").inputValue(), text);
  });
}

/** What a file's drafts are stored under: the 64-bit FNV-1a hash of its real path. */
function keyOf(file) {
  const mix = (hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return Buffer.from(realpathSync(file)).reduce(mix, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
}

pageTest("released drafts open, and are saved and reverted", { contents: PACK, needsServer: true }, async (page, { file }) => {
  await showsPar(page, 1);
  const drafts = JSON.parse(fixture("stored/drafts.json").replaceAll(/(?<=kletka:v1:)\w+/g, keyOf(file)));
  await page.evaluate((stored) => void Object.assign(localStorage, stored), drafts);
  await page.reload();
  await showsPar(page, 2);
  await Promise.all([page.waitForResponse("**/api/save"), click(page, "Save")]);
  assert.equal(readFileSync(file, "utf8"), SANDY_PACK);

  const pasted = await page.locator("option", { hasText: "Pasted pack" }).getAttribute("value");
  await page.locator("select", { hasText: "Pasted pack" }).selectOption(pasted);
  assert.equal(await page.locator("textarea").inputValue(), "; Pasted\n#######\n#@ . o#\n#######\n");
  await page.locator("summary", { hasText: "More" }).click();
  await click(page, "Revert");
  await showsPar(page, 1);
  assert.equal(await page.locator("textarea").inputValue(), "; Pasted\n#######\n#@   o#\n#######\n");
});
