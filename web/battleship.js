// The Battleship view: a game against the computer, or advice for a game on paper.

import { demand, reason } from "./api.js";
import { setupForm } from "./battle-setup.js";
import { button, capital, sentence } from "./controls.js";
import { el } from "./dom.js";
import { covers, withShipAt } from "./placing.js";
import { nameOf, Sea } from "./sea.js";
import { recall, remember } from "./tab-memory.js";

/** @typedef {Api.BattleshipRequest} Position */
/** @typedef {{boards: {grid: unknown}, odds: {chances: unknown}, hint: {hint: unknown}}} Wants How each reply is told apart. */
/** @typedef {Extract<Api.BattleshipReply, Wants["boards"]>} Boards */

/** In milliseconds. */
const DOUBLE_CLICK = 400;

/**
 * What happened since the last answer, or who has won.
 * @param {Extract<Boards, {own: unknown}>} boards
 * @param {number} told How many of the opponent's shots have been reported.
 */
function commentary({ grid, enemy, own, opponent, winner }, told) {
  const its = own.shots;
  if (winner === "you") return `You win in ${enemy.shots.length} shots.`;
  if (winner) return `The ${opponent} wins in ${its.length} shots.`;
  const list = (/** @type {Api.BattleshipBoard["shots"]} */ shots) => shots.map(([cell, reply]) => `${nameOf(grid, cell)}: ${reply}`).join(", ");
  return [
    enemy.shots.length > 0 && `You shoot ${list(enemy.shots.slice(-1))}.`,
    its.length > told && `The ${opponent} shoots ${list(its.slice(told))}.`,
    enemy.shots.length === 0 && `Choose a cell in the enemy's waters.${grid.hitShootsAgain ? " A hit earns another shot." : ""}`,
  ].filter(Boolean).join(" ");
}

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {{position: Position, boards: Boards, aim?: Api.Cell | null, chances?: number[]} | null} */
  let shown = null;
  /** The ship that is being placed, by its place in the fleet. */
  let held = -1;
  let hasPlaced = false;
  let repliedAt = -Infinity;
  let moving = new AbortController();
  let counting = new AbortController();

  const { form, opening } = setupForm(() => {
    const isUnderWay = shown && hasBegun() && !isOver(shown.boards);
    if (isUnderWay && !confirm("Give up this game, and begin a new one?")) return false;
    pending.hidden = true;
    hasPlaced = false;
    go(opening());
    return true;
  });
  const pending = el("p", { class: "aside", role: "status", hidden: true }, "These choices wait for a new game.");
  form.append(pending);
  const enemy = new Sea("enemy", "Enemy waters", choose);
  const own = new Sea("own", "Your fleet", place);
  const placingNote = el("p", { class: "aside" }, "Until your first shot: choose a ship and then a cell to move it, or the ship again to turn it.");
  const status = el("p", { id: "battle-status", role: "status" });
  const fault = el("p", { class: "battle-fault", role: "alert" });
  const heat = el("input", { type: "checkbox", onchange: count });
  const oddsNote = el("p", { class: "aside", role: "status" });
  const hintNote = el("p", { class: "battle-hint", role: "status" });
  const seedNote = el("p", { class: "aside" });
  const hint = button("Hint", askForHint);
  const undo = button("Undo", () => rewrite((shots) => shots.slice(0, -1), shown?.boards.enemy.shots.at(-1)?.[0]));
  const replies = el("div", { class: "row", role: "group", "aria-label": "The reply" });
  const answers = el("div", { class: "row", hidden: true }, replies, undo);
  const log = el("ol", { class: "battle-log" });
  const paper = el("section", { class: "card", hidden: true },
    el("h2", {}, "Your game on paper"),
    el("p", { class: "aside" }, "Call the ringed cell and give the reply. If you shot elsewhere, choose that cell first."),
    log);
  enemy.card.append(el("div", { class: "row" }, el("label", { class: "row" }, heat, "Show the odds"), hint), oddsNote, hintNote);
  own.card.append(placingNote, seedNote);
  root.append(el("div", { class: "battle" }, form, fault, status, answers,
    el("div", { class: "battle-seas" }, enemy.card, own.card, paper)));
  form.addEventListener("change", ({ target }) => {
    // Until a shot is made or a ship is placed, there is no game to lose.
    if (target instanceof HTMLSelectElement && !hasBegun()) form.requestSubmit();
    else pending.hidden = false;
  });
  go(recall("battle") ?? opening());

  /**
   * Moves to a position, unless the library refuses it.
   * @param {Position} position
   * @param {Api.Cell} [aim] The cell that is to be chosen in place of the advised one.
   */
  async function go(position, aim) {
    moving.abort();
    const { signal } = (moving = new AbortController());
    enemy.waters.setAttribute("aria-busy", "true");
    try {
      const boards = await ask(position, "boards", signal);
      if ("game" in position.table && "own" in boards) {
        const { game } = position.table;
        status.textContent = commentary(boards, game.its.length);
        seedNote.textContent = `Seed ${game.seed}. Your ships: ${boards.fleet}`;
        game.its = boards.own.shots.map(([cell]) => cell);
      }
      remember("battle", position);
      shown = { position, boards, aim: aim ?? ("advice" in boards ? boards.advice : null) };
      fault.textContent = hintNote.textContent = "";
      count();
    } catch (error) {
      if (signal.aborted) return;
      fault.textContent = sentence(reason(error));
    }
    enemy.waters.setAttribute("aria-busy", "false");
  }

  /**
   * @template {Api.BattleshipWant} W
   * @param {Position} position @param {W} want @param {AbortSignal} signal
   */
  function ask(position, want, signal) {
    const reply = demand("battleship", { ...position, want }, signal);
    return /** @type {Promise<Extract<Api.BattleshipReply, Wants[W]>>} */ (reply);
  }

  function hasBegun() {
    return hasPlaced || Boolean(shown?.boards.enemy.shots.length);
  }

  function isBusy() {
    return enemy.waters.getAttribute("aria-busy") === "true";
  }

  /** @param {Boards} boards */
  function isOver(boards) {
    return Boolean("winner" in boards && boards.winner) || boards.enemy.afloat.length === 0;
  }

  /** @param {Api.Cell} cell */
  function place(cell) {
    if (!shown || isBusy() || !("own" in shown.boards) || !("game" in shown.position.table)) return;
    const { grid, own: { ships } } = shown.boards;
    const touched = ships.findIndex((ship) => covers(ship, cell));
    if (held < 0 || (touched >= 0 && touched !== held)) {
      held = touched;
      return draw();
    }
    const game = { ...shown.position.table.game, ships: withShipAt(grid, ships, held, cell), its: [] };
    hasPlaced = true;
    go({ ...shown.position, table: { game } });
  }

  /** The second click of a double one is no reply to the next shot. @param {string} reply */
  function record(reply) {
    if (performance.now() - repliedAt < DOUBLE_CLICK) return;
    repliedAt = performance.now();
    rewrite((before) => (shown?.aim ? [...before, [shown.aim, reply]] : before));
  }

  /** @param {Api.Cell} cell */
  function choose(cell) {
    if (!shown || isBusy()) return;
    const { setup, table } = shown.position;
    if ("game" in table) {
      go({ setup, table: { game: { ...table.game, yours: [...table.game.yours, cell] } } });
    } else {
      shown.aim = cell;
      draw();
    }
  }

  /** @param {(shots: [Api.Cell, string][]) => [Api.Cell, string][]} change @param {Api.Cell} [aim] */
  function rewrite(change, aim) {
    if (shown && !isBusy()) go({ ...shown.position, table: { paper: change(shown.boards.enemy.shots) } }, aim);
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
    hintNote.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    if (!shown) return;
    const { boards, aim, chances } = shown;
    enemy.draw(boards.grid, boards.enemy, { chances, aim, over: isOver(boards) });
    own.card.hidden = hint.hidden = !("own" in boards);
    paper.hidden = answers.hidden = "own" in boards;
    hint.disabled = isOver(boards);
    placingNote.hidden = boards.enemy.shots.length > 0 || isOver(boards);
    if (placingNote.hidden) held = -1;
    if ("own" in boards) own.draw(boards.grid, boards.own, { over: placingNote.hidden, held });
    else drawPaper(boards, aim);
  }

  /**
   * @param {Exclude<Boards, {own: unknown}>} boards
   * @param {Api.Cell | null} [aim]
   */
  function drawPaper({ grid, enemy: { shots }, advice, replies: possible }, aim) {
    if (!aim || !advice) status.textContent = `The fleet is sunk: you have won in ${shots.length} shots.`;
    else if (String(aim) === String(advice)) status.textContent = `Shoot ${nameOf(grid, aim)}. What is the reply?`;
    else status.textContent = `What is the reply to ${nameOf(grid, aim)}? The advice was ${nameOf(grid, advice)}.`;
    undo.disabled = shots.length === 0;
    log.replaceChildren(...shots.map(([cell, reply]) => el("li", {}, `${nameOf(grid, cell)} ${reply}`)));
    if (replies.dataset.offered === String(possible)) return;
    replies.dataset.offered = String(possible);
    const hadFocus = replies.contains(document.activeElement);
    replies.replaceChildren(...possible.map((reply) => button(capital(reply), () => record(reply))));
    if (hadFocus) (replies.querySelector("button") ?? undo).focus();
  }
}
