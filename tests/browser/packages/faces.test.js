// One set of requests, put to the command line, the server, WebAssembly and Python.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { KLETKA, startStudio } from "../studio.js";
import { PACKAGE, PROJECT } from "./installed.js";

const kletka = await import(join(PACKAGE, "index.js"));
/** One that has the wheel installed. */
const PYTHON = process.env.PYTHON ?? "python3";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const [golf, sokoban, game] = ["levels/golf/graded.txt", "levels/sokoban/graded.txt", "examples/puzzlescript/teleports.txt"].map(read);

const CALLS = [
  ["solve", "golf", `${golf}\n; Клетка\n@_x\n`, {}],
  ["solve", "golf", "@_._o", { edge: "wall", after: "R", never: "sand" }],
  ["solve", "cube", read("levels/cube/glue.txt"), {}],
  ["solve", "puzzlescript", `\ufeff${game}`, { level: 1 }],
  ["solve", "ghosts", read("levels/ghosts/mazes.txt"), {}],
  ["solve", "sokoban", sokoban, { metric: "pushes" }],
  ["solve", "puzzlescript", game, { level: 3 }],
  ["verify", "sokoban", sokoban, { level: 1, moves: "UUL", optimal: true }],
  ["analyze", "golf", golf, { solutions: 2, redundant: true, map: true }],
  ["analyze", "golf", "#####\n#@  #\n#####\n", { roam: true }],
  ["analyze", "sokoban", sokoban, {}],
  ["analyze", "cube", "@***\n.***\n", { rules: "paint", brief: true, timeout: "60s" }],
  ["analyze", "puzzlescript", game, { rules: true }],
  ["check", "golf", golf, { unique: true, "no-dead-ends": true }],
  ["simplify", "golf", golf, { level: 2 }],
  ["generate", "golf", "", { size: "8x7", par: "5-7", count: 3, seed: 4, sand: 2 }],
  ["generate", "golf", "", { size: "4x3", par: 9 }],
  ["generate", "puzzlescript", game, { level: 1, par: 4, objects: "Wall=1-4" }],
].map(([verb, puzzle, text, options]) => ({ verb, puzzle, text, options: { ...options, threads: 1 } }));

function onCommandLine({ verb, puzzle, text, options }, last = ["--format", "json"]) {
  const flags = Object.entries(options).flatMap(([name, value]) => (value === true ? [`--${name}`] : [`--${name}`, `${value}`]));
  const source = verb === "generate" && text ? ["--from", "-"] : [];
  return spawnSync(KLETKA, [puzzle, verb, ...flags, ...source, ...last], { input: text || undefined, encoding: "utf8" }).stdout;
}

function inPython({ verb, puzzle, text, options }) {
  const script = `import json, sys, kletka
verb, puzzle, text, options = json.load(sys.stdin)
answers = getattr(kletka, verb)(puzzle, text, **options)
json.dump({"answers": [dict(answer) for answer in answers], "text": answers.text}, sys.stdout)`;
  return JSON.parse(execFileSync(PYTHON, ["-c", script], { input: JSON.stringify([verb, puzzle, text, options]), cwd: PROJECT }));
}

async function everywhere(t, call) {
  const { url } = await startStudio(t);
  const headers = { "Content-Type": "application/json" };
  const server = await (await fetch(new URL("api/call", url), { method: "POST", headers, body: JSON.stringify(call) })).json();
  const answers = await kletka[call.verb](call.puzzle, call.text, call.options);
  return { server, wasm: { answers: [...answers], text: answers.text }, python: inPython(call) };
}

/** Only the command line has a file to name. */
const withoutFile = (answers) => answers.map((answer) => ({ ...answer, file: null }));

for (const call of CALLS) {
  test(`${call.puzzle} ${call.verb} ${JSON.stringify(call.options)}`, async (t) => {
    const expected = withoutFile(onCommandLine(call).trimEnd().split("\n").map(JSON.parse));
    for (const [face, { answers }] of Object.entries(await everywhere(t, call))) assert.deepEqual(withoutFile(answers), expected, face);
  });
}

for (const [verb, options, last] of [["render", { level: 2, steps: true }, ["-o", "-"]], ["export", { to: "puzzlescript" }, []]]) {
  test(`sokoban ${verb} gives one text`, async (t) => {
    const call = { verb, puzzle: "sokoban", text: sokoban, options };
    for (const [face, { text }] of Object.entries(await everywhere(t, call))) assert.equal(text, onCommandLine(call, last), face);
  });
}

test("the README's examples run outside the checkout", () => {
  const example = (language) => read("README.md").split(`\`\`\`${language}\n`)[1].split("```")[0];
  const outputOf = (program, flags, input) => execFileSync(program, flags, { input, cwd: PROJECT, encoding: "utf8" });
  assert.equal(outputOf(PYTHON, ["-"], example("python")), "solved 2 RR\n");
  assert.equal(outputOf("node", ["--input-type=module"], example("js")), "solved 2 RR\n");
});

test("bad usage is an error of our own, and a session follows a game", async () => {
  await assert.rejects(kletka.solve("golf", golf, { timout: 1 }), { name: "KletkaError", message: /nearest is `timeout`/ });
  await assert.rejects(kletka.solve("gulf", golf), kletka.KletkaError);
  await assert.rejects(kletka.solve("golf", golf, { timeout: NaN }), kletka.KletkaError);
  await assert.rejects(kletka.check("golf", golf, { seeds: 1e10 }), kletka.KletkaError);
  assert.equal((await kletka.solve("golf", "@_._o", { edge: "wall", never: new Set(["sand"]) }))[0].status, "unsolvable");
  const session = await kletka.Session.open("sokoban", "#######\n#@$ . #\n#######\n");
  assert.deepEqual([session.step("L"), session.step("R"), session.hint()], [false, true, "R"]);
  assert.deepEqual([session.step("R"), session.won, session.undo(), session.moves], [true, true, true, "R"]);
  assert.throws(() => session.step("Q"), kletka.KletkaError);
});
