// A level's size and its `key: value` options.
import { button, field, typeset } from "./controls.js";
import { el } from "./dom.js";
import { optionOf, resized, withOption, withPar } from "./pack-text.js";

const LONGEST_SIDE = 128;

/** @param {import("./session.js").Session} session */
export function settingsPanel(session) {
  const side = () =>
    el("input", {
      type: "number",
      class: "side-length",
      min: 1,
      max: LONGEST_SIDE,
      required: true,
      onchange: resize,
    });
  const [width, height] = [side(), side()];
  const options = el("div", { class: "fields" });
  /** @type {Map<string, HTMLInputElement>} */
  const inputs = new Map();
  let shownOptions = "";

  function resize() {
    const { grid, report } = session;
    if (!grid || !width.reportValidity() || !height.reportValidity()) return;
    const shrinks = width.valueAsNumber < grid[0].length || height.valueAsNumber < grid.length;
    session.setGrid(resized(grid, width.valueAsNumber, height.valueAsNumber, report.palette));
    if (shrinks) {
      session.say("Cells were cut off at the right or the bottom. Undo brings them back.");
    }
  }

  /** @param {Api.LevelOption} option */
  function optionField({ name, help, pattern, choices }) {
    const onchange = () => {
      const { span, draft, heading } = session;
      if (span) session.setText(withOption(draft.text, heading, span, name, input.value.trim()));
    };
    const input = el("input", {
      placeholder: choices?.join(" or ") || pattern,
      title: typeset(help),
      list: `choices-${name}`,
      spellcheck: "false",
      onchange,
    });
    inputs.set(name, input);
    const label = field(name, input);
    label.append(
      el(
        "datalist",
        { id: `choices-${name}` },
        (choices ?? []).map((value) => el("option", { value })),
      ),
      el("small", {}, typeset(help)),
    );
    return label;
  }

  /** @type {HTMLInputElement} */
  const seed = el("input", { spellcheck: "false", title: "What the game's random rules draw from", onchange: reseed });
  const seedField = field("Seed of chance", seed);
  function reseed() {
    session.draft.seed = seed.value.trim() || "0";
    session.examine();
  }

  const more = el("details", {}, el("summary", {}, "Options"), options);
  const root = el(
    "div",
    { class: "card stack" },
    el("div", { class: "fields" }, field("Width", width), field("Height", height), seedField),
    more,
  );

  function render() {
    const { grid, span, report, draft, heading, fresh } = session;
    if (fresh) root.hidden = !span;
    if (!grid || !span) return;
    if (JSON.stringify(report.options) !== shownOptions) {
      shownOptions = JSON.stringify(report.options);
      inputs.clear();
      options.replaceChildren(...report.options.map(optionField));
    }
    more.hidden = inputs.size === 0;
    // An answer may arrive while someone types, so a field changes only when its own value does.
    const show = (/** @type {HTMLInputElement} */ input, /** @type {string} */ value) => {
      if (input !== document.activeElement || input.defaultValue !== value)
        input.value = input.defaultValue = value;
    };
    seedField.hidden = !session.puzzle.isSeeded;
    show(seed, draft.seed);
    show(width, String(grid[0]?.length ?? 0));
    show(height, String(grid.length));
    for (const [name, input] of inputs) show(input, optionOf(draft.text, heading, span, name));
  }

  return { root, render };
}

/**
 * Says when the par that a level claims is wrong, and offers to correct it.
 * @param {import("./session.js").Session} session @param {HTMLElement} heir Takes the focus afterwards.
 */
export function parClaim(session, heir) {
  const words = el("span");
  const correct = button("Correct it", () => {
    const { span, draft, report, fresh } = session;
    if (!fresh || !span) return;
    heir.focus({ preventScroll: true });
    session.setText(withPar(draft.text, report.levels[draft.level], Number(report.result?.cost)));
  });
  const root = el("p", { class: "row claim", hidden: true }, words, correct);

  function render() {
    const { report, draft, span } = session;
    const claimed = report.levels[draft.level]?.par ?? null;
    // A par in the text is for the usual seed.
    root.hidden = draft.seed !== "0" || report.result?.status !== "solved" || claimed === null || claimed === report.result.cost;
    words.textContent = `The text claims par ${claimed}.`;
    correct.hidden = !span;
  }

  return { root, render };
}
