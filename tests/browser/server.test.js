import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, readdir, rename, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { PACK, SANDY_PACK, startStudio } from "./studio.js";

const LEVEL = { puzzle: "golf", text: PACK, level: 0 };

/** Begins a request to the studio, on a connection of its own. */
function begin(studio, route, headers = {}) {
  return request(new URL(`/api/${route}`, studio.url), {
    method: "POST",
    agent: false,
    headers: { "content-type": "application/json", ...headers },
  });
}

async function send(studio, route, body, headers) {
  const [response] = await once(begin(studio, route, headers).end(body), "response");
  return { status: response.statusCode, body: await text(response) };
}

async function post(studio, route, json = {}) {
  const { status, body } = await send(studio, route, JSON.stringify(json));
  assert.equal(status, 200, body);
  return JSON.parse(body);
}

async function assertServing(studio) {
  assert.equal((await post(studio, "level", LEVEL)).result.cost, 1);
}

async function abandon(pending) {
  const closed = new Promise((resolve) => pending.on("error", resolve).on("close", resolve));
  pending.destroy();
  await closed;
}

test("the first line is a URL on 127.0.0.1, whose page has a strict policy", async (t) => {
  const { url } = await startStudio(t);
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/?$/);
  const response = await fetch(url);
  assert.match(await response.text(), /<!doctype html>/i);
  const policy = response.headers.get("content-security-policy");
  assert.match(policy, /default-src 'none'/);
  assert.match(policy, /script-src 'self'(;|$)/);
  assert.doesNotMatch(policy, /unsafe/);
});

test("a foreign Host or Origin is refused, and can neither read nor save", async (t) => {
  const studio = await startStudio(t, PACK);
  const { port, origin } = new URL(studio.url);
  const { stamp } = (await post(studio, "start")).file;
  const save = JSON.stringify({ text: SANDY_PACK, stamp });
  for (const headers of [
    { host: `elsewhere.invalid:${port}` },
    { host: `127.0.0.1.elsewhere.invalid:${port}` },
    { origin: "http://elsewhere.invalid" },
    { origin: `${origin}0` },
    { origin: "null" },
  ]) {
    assert.equal((await send(studio, "start", "{}", headers)).status, 403, JSON.stringify(headers));
    assert.equal((await send(studio, "save", save, headers)).status, 403, JSON.stringify(headers));
  }
  assert.equal(await readFile(studio.file, "utf8"), PACK);
  assert.equal((await send(studio, "start", "{}", { origin })).status, 200);
});

test("malformed requests get an error and leave it serving", async (t) => {
  const studio = await startStudio(t);
  const wrong = [{ puzzle: "chess" }, { level: -1 }, { text: 7 }];
  const bodies = ["", "{", "[".repeat(100_000), Buffer.from([0xff, 0xfe, 0])];
  for (const body of [...bodies, ...wrong.map((field) => JSON.stringify({ ...LEVEL, ...field }))]) {
    const answer = await send(studio, "level", body);
    const refused = answer.status === 200 ? JSON.parse(answer.body).error : answer.status < 500;
    assert.ok(refused, `${answer.status} ${answer.body}`);
  }
  assert.equal((await send(studio, "nothing", "{}")).status, 405);
  await assertServing(studio);
});

test("an oversized request is refused and leaves it serving", async (t) => {
  const studio = await startStudio(t);
  // One byte over, so that the whole body is read before the connection closes.
  const body = JSON.stringify(LEVEL).padEnd(2 ** 21 + 1);
  assert.equal((await send(studio, "level", body)).status, 413);
  await assertServing(studio);
});

test("abandoned requests leave it serving", async (t) => {
  const studio = await startStudio(t);
  const endless = { ...LEVEL, level: 1, hardest: true, count: 12, seed: 1 };
  // More of each than it runs searches at once, so that a turn never given back would show.
  for (let round = 0; round < 12; round++) {
    const halfSent = begin(studio, "level", { "content-length": 1000 });
    await new Promise((resolve) => halfSent.write('{"puzzle":', resolve));
    await abandon(halfSent);

    const search = begin(studio, "generate").end(JSON.stringify(endless));
    const [response] = await once(search, "response");
    assert.equal(response.statusCode, 200);
    await once(response, "data");
    await abandon(search);
  }
  await assertServing(studio);
});

test("a save is refused after the file changed on disk", async (t) => {
  const studio = await startStudio(t, PACK);
  const { stamp } = (await post(studio, "start")).file;
  const changed = PACK.replace("Corridor", "Passages");
  await writeFile(studio.file, changed);
  assert.match((await post(studio, "save", { text: SANDY_PACK, stamp })).error, /changed/);
  assert.equal(await readFile(studio.file, "utf8"), changed);
  assert.deepEqual(await readdir(studio.folder), ["pack.txt"]);
});

test("a save that fails leaves the file as it was, and can be tried again", async (t) => {
  const studio = await startStudio(t, PACK);
  const { stamp } = (await post(studio, "start")).file;
  // Taking the folder away stops even root, whom permissions do not.
  const away = `${studio.folder}-away`;
  await rename(studio.folder, away);
  const saving = post(studio, "save", { text: SANDY_PACK, stamp });
  assert.ok((await saving.finally(() => rename(away, studio.folder))).error);
  assert.equal(await readFile(studio.file, "utf8"), PACK);
  assert.ok((await post(studio, "save", { text: SANDY_PACK, stamp })).stamp);
  assert.equal(await readFile(studio.file, "utf8"), SANDY_PACK);
});

test("a save that fails halfway leaves the file as it was, and nothing beside it", async (t) => {
  // A write past the first block fails, as on a full disk.
  const smallDisk = ["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh"];
  const studio = await startStudio(t, PACK, smallDisk);
  const { stamp } = (await post(studio, "start")).file;
  const longer = `${SANDY_PACK}\n`.repeat(50);
  assert.match((await post(studio, "save", { text: longer, stamp })).error, /cannot write/);
  assert.equal(await readFile(studio.file, "utf8"), PACK);
  assert.deepEqual(await readdir(studio.folder), ["pack.txt"]);
  await assertServing(studio);
});

for (const encoding of ["utf8", "utf16le"]) {
  test(`CRLF and a byte-order mark survive two saves in ${encoding}`, async (t) => {
    const onDisk = (pack) => Buffer.from(`\ufeff${pack.replaceAll("\n", "\r\n")}`, encoding);
    const studio = await startStudio(t, onDisk(PACK));
    const { file } = await post(studio, "start");
    assert.equal(file.text, PACK);
    let { stamp } = file;
    for (const pack of [SANDY_PACK, PACK]) {
      ({ stamp } = await post(studio, "save", { text: pack, stamp }));
      assert.deepEqual(await readFile(studio.file), onDisk(pack));
    }
  });
}

test("Hard's shots vary with the seed", async (t) => {
  const { url } = await startStudio(t);
  const cells = Array.from({ length: 100 }, (_, index) => [index % 10, Math.floor(index / 10)]);
  const gameOf = async (seed, yours) => {
    const game = { seed, strength: "hard", first: "opponent", ships: "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2", yours, its: [] };
    const body = JSON.stringify({ setup: { preset: "classic" }, table: { game }, want: "boards" });
    const headers = { "Content-Type": "application/json" };
    return (await (await fetch(new URL("api/battleship", url), { method: "POST", headers, body })).json()).own.shots;
  };
  const games = [];
  for (const seed of [1, 2, 3, 4, 5, 6]) games.push(await gameOf(seed, cells.slice(0, 3)));
  assert.ok(new Set(games.map(String)).size > 2);
  assert.ok(games.every((shots) => new Set(shots.map(([cell]) => String(cell))).size === 4));
});
