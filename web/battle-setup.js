// The form that chooses a game of Battleship.

import { choice, field, whole } from "./controls.js";
import { el } from "./dom.js";
import { recall, remember } from "./tab-memory.js";

const RULES = { classic: "Classic", russian: "Russian", custom: "Custom", "b3-34": "1986, B3-34", "b3-21": "1986, B3-21" };

/** Never a multiple of 101, which the calculators refuse. */
const anySeed = () => 101 * Math.floor(Math.random() * 9000) + 1 + Math.floor(Math.random() * 100);

/**
 * The choices for a new game.
 * @param {() => boolean} onStart Says whether a game has begun.
 */
export function setupForm(onStart) {
  const mode = choice({ game: "On screen", paper: "On paper" });
  const rules = choice(RULES);
  const strength = choice({ easy: "Easy", medium: "Medium", hard: "Hard" }, "hard");
  const first = choice({ you: "You", opponent: "The opponent" });
  const [width, height] = [whole(8, 1, 26), whole(8, 1, 26)];
  const lengths = el("input", { value: "4 3 2 2", size: 12, required: true, pattern: "[ ,]*(\\d{1,2}[ ,]+)*\\d{1,2}[ ,]*", title: "The ships' lengths, such as 3 2 2" });
  const touch = choice({ yes: "Side by side", corners: "At corners", no: "Not at all" }, "no");
  const afterHit = choice({ classic: "The turn passes", russian: "Shoot again" });
  const seed = el("input", { type: "number", min: 1, max: 1000000, placeholder: "any" });
  const ships = el("input", { size: 22, spellcheck: "false", autocomplete: "off" });

  const isGame = () => mode.value === "game";
  const isCustom = () => rules.value === "custom";
  const always = () => true;
  /** @type {[string, HTMLInputElement | HTMLSelectElement, () => boolean][]} */
  const rows = [
    ["Game", mode, always],
    ["Rules", rules, always],
    ["Columns", width, isCustom],
    ["Rows", height, isCustom],
    ["Ships' lengths", lengths, isCustom],
    ["Ships may touch", touch, isCustom],
    ["After a hit", afterHit, () => isCustom() && isGame()],
    ["Strength", strength, () => isGame() && !rules.value.startsWith("b3")],
    ["First shot", first, isGame],
    ["Seed", seed, isGame],
    ["Your ships", ships, isGame],
  ];
  const chosen = recall("battle choices") ?? {};
  for (const [name, control] of rows) control.value = chosen[name] ?? control.value;
  const labels = rows.map(([name, control]) => field(name, control));
  const fit = () => {
    rows.forEach(([, control, applies], index) => (labels[index].hidden = control.disabled = !applies()));
    ships.placeholder = `${rules.value.startsWith("b3") ? "5 17" : "A1-A4"} … (optional)`;
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (onStart()) remember("battle choices", Object.fromEntries(rows.map(([name, control]) => [name, control.value])));
  };
  const form = el("form", { class: "card row battle-setup", onchange: fit, onsubmit },
    labels, el("button", { class: "button primary" }, "New game"));
  fit();

  /** @returns {Api.BattleshipRequest} */
  function opening() {
    const fleet = lengths.value.match(/\d+/g)?.map(Number);
    const custom = { preset: afterHit.value, size: [width.valueAsNumber, height.valueAsNumber], fleet, touch: touch.value };
    const game = { seed: seed.valueAsNumber || anySeed(), strength: strength.value, first: first.value, ships: ships.value, yours: [], its: [] };
    const position = { setup: isCustom() ? custom : { preset: rules.value }, table: isGame() ? { game } : { paper: [] } };
    return /** @type {Api.BattleshipRequest} */ (position);
  }
  return { form, opening };
}
