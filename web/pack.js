// The Pack mode: every level at a glance, the curve of their difficulty, and changes to their list.

import { post } from "./api.js";
import { thumbnail } from "./board.js";
import { button, disable, field, sentence } from "./controls.js";
import { el } from "./dom.js";

/** @param {Api.PackLevel} level @param {Api.Summary} [summary] */
function figuresOf({ key }, summary) {
  if (!key) return "No level yet";
  if (!summary) return "…";
  if (summary.par === null) return summary.status === "unsolvable" ? "No solution" : "No par found quickly";
  return `Par ${summary.par}${summary.difficulty === null ? "" : ` · difficulty ${summary.difficulty.toFixed(2)}`}`;
}

export class PackView {
  /** @param {import("./session.js").Session} session @param {() => void} edit Goes on to the Edit mode. */
  constructor(session, edit) {
    this.session = session;
    this.edit = edit;
    this.keys = "Drag a level to move it, and double-click it to edit it.";
    /** @type {Api.PackLevel[]} */
    this.levels = [];
    /** @type {Map<string, Api.Summary>} */
    this.summaries = new Map();
    /** What the summaries hold under, and the text that the list is of. */
    this.conditions = this.text = "";
    this.reading = new AbortController();
    /** @type {Promise<unknown>} Each change builds on the one before. */
    this.changes = Promise.resolve();
    /** @type {number | null} */
    this.dragged = null;

    this.cards = el("div", { id: "pack", role: "group", "aria-label": "Levels" });
    this.curve = el("div", { id: "curve", role: "img" });
    this.curveNote = el("p", { class: "aside" });
    /** @type {HTMLInputElement} */
    this.title = el("input", { spellcheck: "false", onchange: () => this.rename(this.title.value) });
    this.earlier = button("Move earlier", () => this.change((at) => ({ move: Math.max(0, at - 1) })));
    this.later = button("Move later", () => this.change((at) => ({ move: at + 1 })));
    this.remove = button("Delete", () => this.change(() => "delete"));
    const add = [button("New level", () => this.change(() => "new")), button("Duplicate", () => this.change(() => "duplicate"))];
    this.root = el(
      "div",
      { class: "card stack" },
      field("Title", this.title),
      el("div", { class: "row" }, add, this.remove),
      el("div", { class: "row" }, this.earlier, this.later),
      this.curve,
      this.curveNote,
    );
  }

  /** @param {(level: number) => Api.PackChange} change */
  change(change) {
    this.changes = this.changes.then(() => this.session.arrange(change(this.session.draft.level)));
  }

  /** @param {string} title */
  rename(title) {
    this.change(() => ({ rename: title }));
  }

  /** A title that is being typed takes effect first. @param {number} level */
  choose(level) {
    this.changes = this.changes.then(() => this.session.goTo(level));
  }

  /** @param {Api.PackLevel} level @param {number} index */
  card(level, index) {
    const summary = this.summaries.get(level.key ?? "");
    const ondrop = () => {
      if (this.dragged === null || this.dragged === index) return;
      this.choose(this.dragged);
      this.change(() => ({ move: index }));
    };
    const attributes = {
      type: "button",
      class: "button",
      draggable: "true",
      onclick: () => this.choose(index),
      ondblclick: this.edit,
      ondragstart: () => (this.dragged = index),
      ondragend: () => (this.dragged = null),
      ondragover: (/** @type {Event} */ event) => this.dragged !== null && event.preventDefault(),
      ondrop,
    };
    return el(
      "button",
      attributes,
      summary?.scene ? thumbnail(summary.scene) : el("div", { class: "drawing" }),
      el("b", {}, `${index + 1}. ${level.title ?? ""}`),
      el("span", {}, figuresOf(level, summary)),
      level.isOutOfOrder && el("span", { class: "error" }, "Out of order"),
    );
  }

  draw() {
    for (const [index, level] of this.levels.entries()) {
      const old = /** @type {HTMLElement | undefined} */ (this.cards.children[index]);
      const shows = JSON.stringify([level, this.conditions, this.summaries.has(level.key ?? "")]);
      if (old?.dataset.shows === shows) continue;
      const card = this.card(level, index);
      card.dataset.shows = shows;
      const hadFocus = old === document.activeElement;
      if (old) old.replaceWith(card);
      else this.cards.append(card);
      if (hadFocus) card.focus();
    }
    while (this.cards.children.length > this.levels.length) this.cards.lastElementChild?.remove();
    this.drawCurve();
    this.showChoice();
  }

  drawCurve() {
    const summaries = this.levels.map(({ key }) => this.summaries.get(key ?? ""));
    const measure = summaries.some((summary) => typeof summary?.difficulty === "number") ? "difficulty" : "par";
    const heights = summaries.map((summary) => summary?.[measure] ?? null);
    const highest = Math.max(...heights.map(Number)) || 1;
    const bars = heights.map((height, index) => {
      const kind = this.levels[index].isOutOfOrder ? "error" : "";
      const bar = el("i", { class: kind, title: `Level ${index + 1}: ${height ?? "unknown"}`, onclick: () => this.choose(index) });
      bar.style.setProperty("--height", String(Number(height) / highest));
      return bar;
    });
    this.curve.replaceChildren(...bars);
    this.curve.setAttribute("aria-label", `The ${measure} of each level: ${heights.map((height) => height ?? "unknown").join(", ")}`);
    const hasMarks = this.levels.some(({ isOutOfOrder }) => isOutOfOrder);
    this.curveNote.textContent = `The ${measure} of each level.${hasMarks ? " Without the striped ones, it would rise." : ""}`;
  }

  showChoice() {
    const { level } = this.session.draft;
    for (const list of [this.cards, this.curve])
      for (const [index, item] of [...list.children].entries()) item.setAttribute("aria-current", String(index === level));
    const title = this.levels[level]?.title ?? "";
    if (this.title !== document.activeElement) this.title.value = title;
    disable(this.earlier, level === 0, this.later);
    disable(this.later, level >= this.levels.length - 1, this.earlier);
    disable(this.remove, this.levels.length < 2, this.title);
  }

  /** Asks until every level has been summed up. */
  async read() {
    this.reading.abort();
    const { signal } = (this.reading = new AbortController());
    this.cards.setAttribute("aria-busy", "true");
    for (let more = true; more; ) {
      const known = Object.fromEntries([...this.summaries].map(([key, { difficulty }]) => [key, difficulty]));
      const answer = await post("pack", { ...this.session.subject, known }, signal);
      if (signal.aborted) return;
      if ("error" in answer) return this.session.say(sentence(answer.error));
      const summaries = Object.entries(answer.summaries);
      for (const [key, summary] of summaries) if (summary) this.summaries.set(key, summary);
      [this.levels, more] = [answer.levels, summaries.length > 0];
      this.draw();
    }
    this.cards.setAttribute("aria-busy", "false");
  }

  leave() {
    this.reading.abort();
    if (this.cards.getAttribute("aria-busy") === "true") this.text = "";
  }

  render() {
    const { draft, puzzle } = this.session;
    // A level's key says nothing of a game's rules, which any other edit may have changed.
    const hasOtherRules = puzzle.isOneGame && draft.text !== this.text && !(draft.arranged.from === this.text && draft.arranged.to === draft.text);
    const conditions = JSON.stringify([draft.id, draft.seed]);
    if (hasOtherRules || conditions !== this.conditions) {
      this.summaries.clear();
      this.cards.replaceChildren();
    } else if (draft.text === this.text) return this.showChoice();
    [this.conditions, this.text] = [conditions, draft.text];
    this.read();
  }
}
