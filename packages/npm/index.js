// Every verb, and a session for a running game. index.d.ts describes them.

import initialise, { answerCall, Game } from "./kletka_wasm.js";

/** @typedef {import("./index.d.ts").Options} Options */

export class KletkaError extends Error {
  name = "KletkaError";
}

/** @type {Promise<unknown> | undefined} */
let loading;
/** @type {KletkaError | undefined} After a trap, the module's memory cannot be trusted. */
let breakdown;

async function load() {
  const place = new URL("./kletka_wasm_bg.wasm", import.meta.url);
  // Node cannot fetch a file. The name is a variable so that no bundler looks for the module.
  const files = "node:fs/promises";
  const source = place.protocol === "file:" ? (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(place) : place;
  return initialise({ module_or_path: source });
}

async function ready() {
  try {
    await (loading ??= load());
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** @template T @param {() => T} work */
function guarded(work) {
  if (breakdown) throw breakdown;
  try {
    return work();
  } catch (cause) {
    if (cause instanceof WebAssembly.RuntimeError)
      throw (breakdown = new KletkaError("kletka ran out of memory or met a bug, and must be loaded again", { cause }));
    throw new KletkaError(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}

/** JSON would drop these in silence. @param {string} name @param {unknown} value */
function asJson(name, value) {
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return Object.fromEntries(value);
  if (Number.isNaN(value) || typeof value === "function") throw new Error(`\`${name}\` cannot be ${value}`);
  return value;
}

/** @param {string} verb @param {string} puzzle @param {string} text @param {Options} options */
function request(verb, puzzle, text, options) {
  if (typeof puzzle !== "string" || typeof text !== "string") throw new Error("give the name of a puzzle, and its levels as text");
  return JSON.stringify({ verb, puzzle, text: text.toWellFormed(), options }, asJson);
}

/** @param {string} verb */
function caller(verb) {
  return async (/** @type {string} */ puzzle, text = "", /** @type {Options} */ options = {}) => {
    await ready();
    const { error, answers, ...rest } = guarded(() => JSON.parse(answerCall(request(verb, puzzle, text, options))));
    if (error) throw new KletkaError(error);
    return Object.defineProperties(answers, { text: { value: rest.text }, warnings: { value: rest.warnings } });
  };
}

export const solve = caller("solve");
export const verify = caller("verify");
export const analyze = caller("analyze");
export const check = caller("check");
export const simplify = caller("simplify");
export const generate = caller("generate");
export const render = caller("render");
export const exportGame = caller("export");
export { exportGame as export };

export class Session {
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {string} puzzle @param {string} text @param {Options} [options] */
  static async open(puzzle, text, options = {}) {
    await ready();
    return new Session(guarded(() => new Game(request("play", puzzle, text, options))));
  }

  /** @param {string} move */
  step(move) {
    return guarded(() => this.#game.step(String(move)));
  }

  undo() {
    return guarded(() => this.#game.undo());
  }

  winnable() {
    return guarded(() => this.#game.winnable()) ?? null;
  }

  hint() {
    this.winnable();
    return this.#game.hint() ?? null;
  }

  get #state() {
    return JSON.parse(this.#game.state());
  }

  get moves() {
    return this.#state.moves;
  }

  get cost() {
    return this.#state.cost;
  }

  get won() {
    return this.#state.won;
  }

  get messages() {
    return this.#state.messages;
  }

  get warnings() {
    return this.#state.warnings;
  }
}
