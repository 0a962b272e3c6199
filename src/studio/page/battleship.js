// The Battleship view: a game against the computer, or advice for a game on paper.

import { post, reason } from "./api.js";
import { button, choice, field, sentence, whole } from "./controls.js";
import { el } from "./dom.js";
import { nameOf, Sea } from "./sea.js";

/** @typedef {import("./sea.js").Cell} Cell */
/** @typedef {import("./sea.js").Board} Board */
/** @typedef {{seed: number, strength: string, first: string, ships: string, yours: Cell[], its: Cell[]}} Game */
/** @typedef {{setup: object, table: {game?: Game, paper?: [Cell, string][]}}} Position */
/**
 * @typedef {object} Boards
 * @property {import("./sea.js").Grid} grid
 * @property {Board} enemy
 * @property {Board} [own]
 * @property {string} [opponent]
 * @property {string} [fleet]
 * @property {string | null} [winner]
 * @property {Cell | null} [advice]
 * @property {string[]} [replies]
 */

const RULES = { classic: "Classic", russian: "Russian", custom: "Custom", "b3-34": "1986, B3-34", "b3-21": "1986, B3-21" };

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Never a multiple of 101, which the calculators refuse. */
const anySeed = () => 101 * Math.floor(Math.random() * 9000) + 1 + Math.floor(Math.random() * 100);

/**
 * The choices for a new game.
 * @param {() => void} onStart
 */
function setupForm(onStart) {
  const mode = choice({ game: "On screen", paper: "On paper" });
  const rules = choice(RULES);
  const strength = choice({ easy: "Easy", medium: "Medium", hard: "Hard" }, "hard");
  const first = choice({ you: "You", opponent: "The opponent" });
  const [width, height] = [whole(8, 1, 26), whole(8, 1, 26)];
  const lengths = el("input", { value: "4 3 2 2", size: 12, required: true, pattern: "[ ,]*(\\d{1,2}[ ,]+)*\\d{1,2}[ ,]*", title: "The ships' lengths, such as 3 2 2" });
  const touch = choice({ yes: "Side by side", corners: "At corners", no: "Not at all" }, "no");
  const afterHit = choice({ classic: "The turn passes", russian: "Shoot again" });
  const seed = el("input", { type: "number", min: 1, max: 1000000, placeholder: "any" });
  const ships = el("input", { size: 22, placeholder: "dealt at random", spellcheck: "false", autocomplete: "off" });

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
  const labels = rows.map(([name, control]) => field(name, control));
  const fit = () => {
    rows.forEach(([, control, applies], index) => (labels[index].hidden = control.disabled = !applies()));
    ships.placeholder = `any, or ${rules.value.startsWith("b3") ? "5 17" : "A1-A4"} …`;
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onStart();
  };
  const form = el("form", { class: "card row battle-setup", onchange: fit, onsubmit },
    labels, el("button", { class: "button primary" }, "New game"));
  fit();

  /** @returns {Position} */
  function opening() {
    const fleet = lengths.value.match(/\d+/g)?.map(Number);
    const custom = { preset: afterHit.value, size: [width.valueAsNumber, height.valueAsNumber], fleet, touch: touch.value };
    const game = { seed: seed.valueAsNumber || anySeed(), strength: strength.value, first: first.value, ships: ships.value, yours: [], its: [] };
    return { setup: isCustom() ? custom : { preset: rules.value }, table: isGame() ? { game } : { paper: [] } };
  }
  return { form, opening };
}

/**
 * What happened since the last answer, or who has won.
 * @param {Boards} boards
 * @param {number} told How many of the opponent's shots have been reported.
 */
function commentary({ grid, enemy, own, opponent, winner }, told) {
  const its = own?.shots ?? [];
  if (winner === "you") return `You win in ${enemy.shots.length} shots.`;
  if (winner) return `The ${opponent} wins in ${its.length} shots.`;
  const list = (/** @type {Board["shots"]} */ shots) => shots.map(([cell, reply]) => `${nameOf(grid, cell)}: ${reply}`).join(", ");
  return [
    enemy.shots.length > 0 && `You shoot ${list(enemy.shots.slice(-1))}.`,
    its.length > told && `The ${opponent} shoots ${list(its.slice(told))}.`,
    enemy.shots.length === 0 && `Choose a cell in the enemy's waters.${grid.hitShootsAgain ? " A hit earns another shot." : ""}`,
  ].filter(Boolean).join(" ");
}

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {{position: Position, boards: Boards, aim?: Cell | null, chances?: number[]} | null} */
  let shown = null;
  let moving = new AbortController();
  let counting = new AbortController();

  const { form, opening } = setupForm(() => go(opening()));
  const enemy = new Sea("enemy", "Enemy waters", choose);
  const own = new Sea("own", "Your fleet");
  const status = el("p", { id: "battle-status", role: "status" });
  const fault = el("p", { class: "battle-fault", role: "alert" });
  const heat = el("input", { type: "checkbox", onchange: count });
  const oddsNote = el("p", { class: "aside", role: "status" });
  const hintNote = el("p", { class: "battle-hint", role: "status" });
  const seedNote = el("p", { class: "aside" });
  const hint = button("Hint", askForHint);
  const undo = button("Undo", () => rewrite((shots) => shots.slice(0, -1)));
  const replies = el("div", { class: "row", role: "group", "aria-label": "The reply" });
  const log = el("ol", { class: "battle-log" });
  const paper = el("section", { class: "card", hidden: true },
    el("h2", {}, "Your game on paper"),
    el("p", { class: "aside" }, "Call the ringed cell and give the reply. If you shot elsewhere, choose that cell first."),
    el("div", { class: "row" }, replies, undo), log);
  enemy.card.append(el("div", { class: "row" }, el("label", { class: "row" }, heat, "Show the odds"), hint), oddsNote, hintNote);
  own.card.append(seedNote);
  root.append(el("div", { class: "battle" }, form, fault, status, el("div", { class: "battle-seas" }, enemy.card, own.card, paper)));
  form.addEventListener("change", ({ target }) => {
    // Before the first shot there is no game to lose.
    if (target instanceof HTMLSelectElement && !shown?.boards.enemy.shots.length) form.requestSubmit();
  });
  go(opening());

  /**
   * Moves to a position, unless the library refuses it.
   * @param {Position} position
   */
  async function go(position) {
    moving.abort();
    const { signal } = (moving = new AbortController());
    enemy.waters.setAttribute("aria-busy", "true");
    try {
      /** @type {Boards} */
      const boards = await ask(position, "boards", signal);
      const { game } = position.table;
      if (game) {
        status.textContent = commentary(boards, game.its.length);
        seedNote.textContent = `Seed ${game.seed}. Your ships: ${boards.fleet}`;
        game.its = boards.own?.shots.map(([cell]) => cell) ?? [];
      }
      shown = { position, boards, aim: boards.advice };
      fault.textContent = hintNote.textContent = "";
      count();
    } catch (error) {
      if (signal.aborted) return;
      fault.textContent = sentence(reason(error));
    }
    enemy.waters.setAttribute("aria-busy", "false");
  }

  /**
   * @param {Position} position
   * @param {string} want
   * @param {AbortSignal} signal
   */
  async function ask(position, want, signal) {
    const answer = await post("battleship", { ...position, want }, signal);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  function isBusy() {
    return enemy.waters.getAttribute("aria-busy") === "true";
  }

  /** @param {Boards} boards */
  function isOver(boards) {
    return Boolean(boards.winner) || boards.enemy.afloat.length === 0;
  }

  /** @param {Cell} cell */
  function choose(cell) {
    if (!shown || isBusy()) return;
    const { setup, table: { game } } = shown.position;
    if (game) {
      go({ setup, table: { game: { ...game, yours: [...game.yours, cell] } } });
    } else {
      shown.aim = cell;
      draw();
    }
  }

  /** @param {(shots: [Cell, string][]) => [Cell, string][]} change */
  function rewrite(change) {
    if (shown && !isBusy()) go({ ...shown.position, table: { paper: change(shown.boards.enemy.shots) } });
  }

  async function count() {
    counting.abort();
    const { signal } = (counting = new AbortController());
    const current = shown;
    if (!current) return;
    const wanted = heat.checked && !isOver(current.boards);
    current.chances = undefined;
    oddsNote.textContent = wanted ? "Counting the fleets…" : "";
    draw();
    if (!wanted) return;
    try {
      const { chances, fleets } = await ask(current.position, "odds", signal);
      current.chances = chances;
      oddsNote.textContent = fleets
        ? `The chance of a ship, in percent. Fleets that fit: exactly ${BigInt(fleets).toLocaleString("en")}.`
        : "The chance of a ship, in percent. It is an estimate: the fleets are too many to count quickly.";
      draw();
    } catch (error) {
      if (!signal.aborted) oddsNote.textContent = sentence(reason(error));
    }
  }

  async function askForHint() {
    if (!shown || isBusy()) return;
    const { signal } = moving;
    try {
      hintNote.textContent = (await ask(shown.position, "hint", signal)).hint;
    } catch (error) {
      if (!signal.aborted) hintNote.textContent = sentence(reason(error));
    }
  }

  function draw() {
    if (!shown) return;
    const { boards, aim, chances } = shown;
    enemy.draw(boards.grid, boards.enemy, { chances, aim, over: isOver(boards) });
    own.card.hidden = hint.hidden = !boards.own;
    paper.hidden = Boolean(boards.own);
    hint.disabled = isOver(boards);
    if (boards.own) own.draw(boards.grid, boards.own);
    else drawPaper(boards, aim);
  }

  /**
   * @param {Boards} boards
   * @param {Cell | null} [aim]
   */
  function drawPaper({ grid, enemy: { shots }, advice, replies: possible = [] }, aim) {
    if (!aim || !advice) status.textContent = `The fleet is sunk: you have won in ${shots.length} shots.`;
    else if (String(aim) === String(advice)) status.textContent = `Shoot ${nameOf(grid, aim)}. What is the reply?`;
    else status.textContent = `What is the reply to ${nameOf(grid, aim)}? The advice was ${nameOf(grid, advice)}.`;
    undo.disabled = shots.length === 0;
    log.replaceChildren(...shots.map(([cell, reply]) => el("li", {}, `${nameOf(grid, cell)} ${reply}`)));
    if (replies.dataset.offered === String(possible)) return;
    replies.dataset.offered = String(possible);
    const hadFocus = replies.contains(document.activeElement);
    const record = (/** @type {string} */ reply) => rewrite((before) => (shown?.aim ? [...before, [shown.aim, reply]] : before));
    replies.replaceChildren(...possible.map((reply) => button(capital(reply), () => record(reply))));
    if (hadFocus) (replies.querySelector("button") ?? undo).focus();
  }
}
