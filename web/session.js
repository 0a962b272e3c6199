// The level being worked on, and the server's latest report about it.
import { post } from "./api.js";
import { sentence } from "./controls.js";
import { Shelf } from "./drafts.js";
import { gridOf, keyOf, withGrid } from "./pack-text.js";

/** @type {Api.Report & {whatIf?: Api.WhatIf["pars"], bench?: Api.Bench}} */
const NO_REPORT = { levels: [], notices: [], palette: [], freeBrush: null, art: { tiles: {}, pieces: {} }, options: [], counts: [], objects: [], scene: null };

/** Fires "change" when the text or the report changes. */
export class Session extends EventTarget {
  /** @param {Api.Start} start @param {(message: string) => void} say */
  constructor(start, say) {
    super();
    this.shelf = new Shelf(start);
    this.puzzles = start.puzzles;
    this.say = say;
    this.report = NO_REPORT;
    /** Whether the report is about the current text. */
    this.fresh = false;
    /**
     * Where the grid is. A stroke keeps it, so painting never waits for a search.
     * @type {Api.Span | null}
     */
    this.span = null;
    /** @type {string | undefined} The symbol to try in every cell. */
    this.whatIf = undefined;
    this.search = new AbortController();
    this.trial = new AbortController();
    /** What is to be said once the report is fresh, with the first error in the text. */
    this.news = "";
  }

  get draft() {
    return this.shelf.current;
  }

  get puzzle() {
    return this.puzzles.find(({ name }) => name === this.draft.puzzle) ?? this.puzzles[0];
  }

  /** The puzzles, as the values and labels of a menu. */
  get titles() {
    return this.puzzles.map(({ name, title }) => [name, title]);
  }

  /** The palette's art, in which the player is the puzzle's avatar if it has one. */
  get art() {
    const { tiles, pieces } = this.report.art;
    return { tiles, pieces: { ...pieces, player: this.puzzle.avatar ?? pieces.player } };
  }

  /** The fields that name the level in a request. */
  get subject() {
    const { puzzle, text, level, seed } = this.draft;
    return seed === "0" ? { puzzle, text, level } : { puzzle, text, level, chanceSeed: seed };
  }

  get grid() {
    return this.span && gridOf(this.draft.text, this.span);
  }

  /** The first line of the level's title and options. */
  get heading() {
    return this.report.levels[this.draft.level]?.lines.start ?? 0;
  }

  /** The option lines that another grid needs to play by the same rules, which is all of them but the par. */
  get optionLines() {
    const keys = this.report.options.map(({ name }) => name).filter((name) => name !== "par");
    const lines = this.draft.text.split("\n").slice(this.heading, this.span?.first ?? 0);
    return lines.filter((line) => keys.includes(keyOf(line)));
  }

  /** @param {import("./drafts.js").Draft} draft */
  open(draft) {
    this.shelf.current = draft;
    this.report = NO_REPORT;
    this.whatIf = undefined;
    this.goTo(draft.level);
  }

  /** @param {number} level */
  goTo(level) {
    this.draft.level = level;
    this.span = null;
    this.examine();
  }

  /** @param {string} text @param {unknown} [gesture] @param {number} [level] */
  setText(text, gesture, level = this.draft.level) {
    this.draft.edit(text, gesture);
    this.keep();
    this.goTo(level);
  }

  /** @param {string[][]} grid @param {unknown} [gesture] */
  setGrid(grid, gesture) {
    if (!this.span) return;
    const text = withGrid(this.draft.text, this.span, grid);
    if (text === this.draft.text) return;
    this.draft.edit(text, gesture);
    this.span = { ...this.span, count: grid.length };
    this.keep();
    this.examine();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.draft.travel(way);
    this.keep();
    this.goTo(this.draft.level);
  }

  /**
   * Adds, removes, renames or moves a level. Returns the answer, unless the change was not made.
   * @param {Api.PackChange} change
   */
  async arrange(change) {
    const { draft, subject } = this;
    const answer = await post("arrange", { ...subject, change });
    if ("error" in answer) return this.say(sentence(answer.error));
    if (draft !== this.draft || draft.text !== subject.text) return this.say("The pack changed meanwhile. Try again.");
    draft.arranged = { from: subject.text, to: answer.text };
    const hadRemarks = change === "delete" && (this.span?.first ?? 0) - this.heading > 1;
    this.setText(answer.text, undefined, answer.level);
    if (hadRemarks) this.say("Deleted the level, with its own title and remarks. Undo brings them back.");
    return answer;
  }

  /** Says something of the whole text, and adds its first error once that is known. @param {string} news */
  sayWithFaults(news) {
    this.say(news);
    this.news = news;
    if (this.fresh) this.tellFaults();
  }

  tellFaults() {
    const [first, ...others] = this.report.notices.filter(({ error }) => error);
    const more = others.length > 0 ? ` The text shows ${others.length} more.` : "";
    if (this.news && first) this.say(`${this.news} It has an error on line ${first.line}, column ${first.column}: ${sentence(first.message)}${more}`);
    const sketch = this.report.levels.findIndex(({ isSketch }) => isSketch);
    if (this.news && !first && sketch >= 0) this.say(`${this.news} Level ${sketch + 1} has free cells, so it is a sketch and cannot be played.`);
    this.news = "";
  }

  keep() {
    this.say(this.shelf.keep() ? "" : "This browser cannot keep your work over a reload, so save it often.");
  }

  /** Asks about the level, cancelling the search for any older text. */
  async examine() {
    this.search.abort();
    this.trial.abort();
    this.search = new AbortController();
    const { signal } = this.search;
    this.fresh = false;
    this.shelf.bookmark();
    this.dispatchEvent(new Event("change"));
    const answer = await post("level", this.subject, signal);
    if (signal.aborted) return;
    if ("levels" in answer) {
      // A game with a typo has no palette, and its board is still drawn with the last.
      const brushes = answer.palette.concat(answer.freeBrush ?? []);
      const { palette, art } = answer.palette.length > 0 ? { ...answer, palette: brushes } : this.report;
      const { levels } = (this.report = { ...answer, palette, art });
      if (levels.length > 0 && this.draft.level >= levels.length) return this.goTo(levels.length - 1);
      this.span = levels[this.draft.level]?.rows ?? this.span;
    } else this.report = { ...this.report, result: undefined, bench: undefined, scene: null, error: answer.error };
    this.fresh = true;
    this.tryEverywhere(this.whatIf);
    this.tellFaults();
    this.dispatchEvent(new Event("change"));
    if (this.report.result?.status === "solved") this.assess(signal);
  }

  /** Asks for the difficulty and the mechanics, which the par does not wait for. @param {AbortSignal} signal */
  async assess(signal) {
    const bench = await post("bench", this.subject, signal);
    if (signal.aborted || "error" in bench) return;
    this.report = { ...this.report, bench };
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Asks for the What if overlay. That can take seconds, so the par does not wait for it.
   * @param {string | undefined} symbol
   */
  async tryEverywhere(symbol) {
    this.trial.abort();
    this.trial = new AbortController();
    const { signal } = this.trial;
    this.whatIf = symbol;
    this.report = { ...this.report, whatIf: undefined };
    if (!symbol || !this.fresh || !this.report.result) return;
    const answer = await post("what-if", { ...this.subject, symbol }, signal);
    if (signal.aborted) return;
    if ("error" in answer) this.say(sentence(answer.error));
    this.report = { ...this.report, whatIf: "pars" in answer ? answer.pars : [] };
    this.dispatchEvent(new Event("change"));
  }
}
