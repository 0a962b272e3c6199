// The Generate mode: orders levels from the sketch and offers the results.
import { demand, generate, reason } from "./api.js";
import { thumbnail } from "./board.js";
import { button, check, disable, field, sentence } from "./controls.js";
import { el } from "./dom.js";
import { withPar } from "./pack-text.js";

/** @param {import("./dom.js").Attributes} attributes */
function number(attributes) {
  return el("input", { type: "number", min: 0, placeholder: "any", ...attributes });
}

export class Generator {
  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Api.Job | null} */
    this.job = null;
    this.run = new AbortController();
    /** The pack that the results belong to. */
    this.pack = "";
    /** The text that a pick may replace a level of, that level, and the options under which their pars hold. */
    this.origin = this.place;
    // One end of the range alone asks for exactly that par, which the empty end shows.
    const mirror = () => {
      this.low.placeholder = this.high.value || "any";
      this.high.placeholder = this.low.value || "any";
    };
    /** @type {HTMLInputElement} */
    this.low = number({ min: 1, oninput: mirror });
    /** @type {HTMLInputElement} */
    this.high = number({ min: 1, oninput: mirror });
    this.count = number({ min: 1, max: 24, value: 6, required: true });
    this.seed = number({ value: 1, required: true });
    this.easiest = number({ step: "any" });
    this.toughest = number({ step: "any" });
    this.hardest = el("input");
    this.unique = el("input");
    this.noDeadEnds = el("input");
    this.append = el("input");
    /** @type {Map<string, HTMLInputElement>} */
    this.counts = new Map();
    this.countFields = el("div", { class: "fields" });
    const counts = el("details", {}, el("summary", {}, "Counts of cells"), this.countFields);
    counts.addEventListener("invalid", () => (counts.open = true), { capture: true });
    this.find = el("button", { class: "button primary" }, "Find levels");
    this.stop = button("Stop", () => this.halt(), { disabled: true });
    this.bar = el("progress", { hidden: true, "aria-label": "Searching" });
    this.progress = el("p", { class: "remark", id: "progress", role: "status" });
    this.results = el("div", { id: "results" });
    this.root = el(
      "form",
      { class: "card stack", onsubmit: (/** @type {Event} */ event) => this.submit(event) },
      el("p", { class: "aside" }, "Paint ? on the cells to fill in. With no ?, all of the inside is redone."),
      el(
        "div",
        { class: "fields four" },
        field("Par from", this.low),
        field("Par to", this.high),
        field("How many", this.count),
        field("Seed", this.seed),
      ),
      el("div", { class: "fields" }, field("Difficulty from", this.easiest), field("Difficulty to", this.toughest)),
      el(
        "div",
        { class: "row" },
        check("Hardest", this.hardest),
        check("One solution", this.unique),
        check("No dead ends", this.noDeadEnds),
      ),
      counts,
      el("div", { class: "row" }, this.find, this.stop, this.bar),
      this.progress,
      this.results,
      check("Add a pick as a new level", this.append),
    );
  }

  get place() {
    const { draft, optionLines } = this.session;
    return { text: draft.text, level: draft.level, options: optionLines };
  }

  /** Whether the level's lines are known, which they are not just after a move or an edit of the text. */
  get located() {
    return this.session.fresh || this.session.span !== null;
  }

  /** @returns {Api.GenerateRequest} */
  get order() {
    const [pars, difficulties] = [[this.low, this.high], [this.easiest, this.toughest]].map((ends) =>
      ends.filter((input) => input.value).map((input) => input.valueAsNumber),
    );
    // No level has exactly the difficulty of a single number.
    const leeway = new Set(difficulties).size === 1 ? 0.25 : 0;
    const counts = [...this.counts]
      .filter(([, input]) => input.value)
      .map(([name, input]) => [name, input.valueAsNumber]);
    return {
      ...this.session.subject,
      par: pars.length > 0 ? [Math.min(...pars), Math.max(...pars)] : null,
      difficulty: difficulties.length > 0 ? [Math.max(0, Math.min(...difficulties) - leeway), Math.max(...difficulties) + leeway] : undefined,
      hardest: this.hardest.checked,
      unique: this.unique.checked,
      noDeadEnds: this.noDeadEnds.checked,
      count: this.count.valueAsNumber,
      seed: this.seed.valueAsNumber,
      counts: Object.fromEntries(counts),
    };
  }

  /** @param {boolean} running */
  setRunning(running) {
    this.job = null;
    this.bar.hidden = !running;
    disable(this.stop, !running, this.find);
  }

  /** @param {Event} event */
  async submit(event) {
    event.preventDefault();
    this.run.abort();
    this.run = new AbortController();
    const { signal } = this.run;
    this.origin = this.place;
    this.setRunning(true);
    this.results.replaceChildren();
    this.progress.textContent = "Searching…";
    const { order } = this;
    // The next search finds other levels.
    this.seed.valueAsNumber += 1;
    try {
      for await (const line of generate(order, signal)) {
        if ("error" in line) this.progress.textContent = sentence(line.error);
        else if ("levels" in line) this.offer(line);
        else if ("job" in line) this.job = line;
        else
          this.progress.textContent = `${line.drafts.toLocaleString("en")} drafts tried${line.best ? `; the best par is ${line.best}` : ""}.`;
      }
    } catch (error) {
      if (!signal.aborted) this.progress.textContent = reason(error);
    }
    if (!signal.aborted) this.setRunning(false);
  }

  /** Ends the search, keeping what it has found. */
  async halt() {
    if (this.job) return demand("stop", this.job).catch((error) => this.session.say(reason(error)));
    this.run.abort();
    this.setRunning(false);
    this.progress.textContent = "Stopped.";
  }

  /** @param {Api.Replacements} found */
  offer({ levels, note }) {
    const found = sentence(note || `Found ${levels.length}`) + (this.session.draft.seed === "0" ? "" : " Their pars are for the seed of chance 0.");
    this.progress.textContent = levels.length > 0 ? `${found} Pick one to use it.` : found;
    const picks = levels.map((level) =>
      el(
        "button",
        { type: "button", class: "button", onclick: () => this.use(level) },
        thumbnail(level.scene),
        `Par ${level.par}`,
      ),
    );
    this.results.replaceChildren(...picks);
  }

  /** A pick replaces the level that it was made from, if nothing has changed since. Otherwise it is added. @param {Api.Replacement} level */
  async use({ par, rows }) {
    const { session, origin } = this;
    const { span, draft, report, puzzle } = session;
    const isUnchanged = origin.text === draft.text && origin.level === draft.level;
    if (isUnchanged && span && !this.append.checked && !puzzle.isOneGame) {
      const gesture = {};
      // The claim goes first, while the level's lines are where the report has them.
      draft.edit(withPar(draft.text, report.levels[draft.level], par), gesture);
      session.setGrid(rows.map((row) => [...row]), gesture);
      origin.text = draft.text;
      return session.say(`Used a level of par ${par}. Undo takes it back.`);
    }
    const added = await session.arrange({ add: [...origin.options, ...rows] });
    if (!added) return;
    const now = added.par === null ? "no par that could be found" : `par ${added.par}`;
    session.say(`Added level ${added.level + 1}, ${added.par === par ? `of par ${par}` : `which has ${now} under the rules as they are now`}.`);
  }

  render() {
    const { draft, report, puzzle } = this.session;
    this.find.disabled = !this.located;
    this.append.disabled = puzzle.isOneGame;
    this.append.checked ||= puzzle.isOneGame;
    this.noDeadEnds.disabled = !(report.result?.hasDeadEnds ?? puzzle.hasDeadEnds);
    this.noDeadEnds.checked &&= !this.noDeadEnds.disabled;
    if (draft.id !== this.pack) {
      this.pack = draft.id;
      this.run.abort();
      this.setRunning(false);
      this.results.replaceChildren();
      this.progress.textContent = "";
    }
    const countable = [...report.counts, ...report.objects];
    if (countable.join() === [...this.counts.keys()].join()) return;
    this.counts = new Map(countable.map((name) => [name, number({})]));
    this.countFields.replaceChildren(...[...this.counts].map(([name, input]) => field(name, input)));
  }
}
