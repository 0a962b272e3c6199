// One Battleship board: its ships, its shots and perhaps the odds.

import { focusByArrows, nearest, setTabStop } from "./arrows.js";
import { el } from "./dom.js";

/**
 * @param {Api.BattleshipGrid} grid
 * @param {Api.Cell} cell
 */
export function nameOf(grid, [x, y]) {
  return grid.names[y * grid.columns.length + x];
}

/**
 * A whole percentage, in which 0 and 100 mean certainty.
 * @param {number} chance
 */
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1";
  return String(chance < 1 ? Math.min(99, Math.round(chance * 100)) : 100);
}

/**
 * Puts an element over the cells from one end to the other, past the labels.
 * @param {HTMLElement} node
 * @param {Api.Cell} first
 * @param {Api.Cell} last
 */
function put(node, [left, top], [right, bottom] = [left, top]) {
  node.style.setProperty("grid-area", `${top + 2} / ${left + 2} / ${bottom + 3} / ${right + 3}`);
  return node;
}

export class Sea {
  /**
   * @param {string} id
   * @param {string} title
   * @param {(cell: Api.Cell) => void} [onChoose] Makes the cells buttons.
   */
  constructor(id, title, onChoose) {
    this.onChoose = onChoose;
    this.title = el("h2", { id: `${id}-title` }, title);
    this.waters = el("div", { id, class: "sea", role: "group", "aria-labelledby": `${id}-title` });
    this.afloat = el("div", { class: "sea-afloat", role: "img" });
    this.card = el("section", { class: "card" }, this.title, this.waters, this.afloat);
    /** @type {HTMLElement[]} */
    this.cells = [];
    /** @type {HTMLElement[]} */
    this.hulls = [];
    this.shape = "";
    this.lastChosen = "0,0";
    focusByArrows(this.waters);
  }

  /** @param {Api.BattleshipGrid} grid */
  lay({ columns, rows, names }) {
    const { onChoose } = this;
    this.cells = names.map((_, index) => {
      /** @type {Api.Cell} */
      const cell = [index % columns.length, Math.floor(index / columns.length)];
      const onclick = () => {
        this.lastChosen = String(cell);
        onChoose?.(cell);
      };
      const shared = { class: "sea-cell", "data-cell": String(cell) };
      return put(onChoose ? el("button", { ...shared, type: "button", onclick }) : el("div", { ...shared, role: "img" }), cell);
    });
    const label = (/** @type {string | number} */ text) => el("span", { class: "sea-label", "aria-hidden": true }, text);
    this.waters.replaceChildren(
      ...columns.map((text, x) => put(label(text), [x, -1])),
      ...rows.map((text, y) => put(label(text), [-1, y])),
      ...this.cells,
    );
    this.waters.style.setProperty("--columns", String(columns.length));
    this.waters.style.setProperty("--rows", String(rows.length));
  }

  /**
   * @param {Api.BattleshipGrid} grid
   * @param {Api.BattleshipBoard} board
   * @param {{chances?: number[], aim?: Api.Cell | null, over?: boolean, held?: number}} marks
   */
  draw(grid, board, { chances, aim, over, held } = {}) {
    const hadFocus = this.waters.contains(document.activeElement) ? document.activeElement : null;
    if (this.shape !== String(grid.names)) this.lay(grid);
    this.shape = String(grid.names);
    const replies = new Map(board.shots.map(([cell, reply]) => [String(cell), reply]));
    const last = String(board.shots.at(-1)?.[0]);
    const open = this.cells.map((node, index) => (replies.has(node.dataset.cell ?? "") ? 0 : (chances?.[index] ?? 0)));
    const hottest = Math.max(...open) || 1;

    this.cells.forEach((node, index) => {
      const key = node.dataset.cell ?? "";
      const [x, y] = key.split(",").map(Number);
      const reply = replies.get(key);
      const figure = chances && !reply ? percent(chances[index]) : "";
      const hasShip = board.ships.some(([[left, top], [right, bottom]]) => left <= x && x <= right && top <= y && y <= bottom);
      node.textContent = reply ? (reply === "miss" ? "•" : "✕") : figure;
      node.dataset.reply = reply?.split(" ")[0] ?? "";
      node.classList.toggle("last", key === last);
      node.classList.toggle("aim", key === String(aim));
      node.style.setProperty("--heat", String(open[index] / hottest));
      const words = [grid.names[index], hasShip && "ship", reply, figure && `${figure}%`];
      node.setAttribute("aria-label", words.filter(Boolean).join(", "));
      if (node instanceof HTMLButtonElement) node.disabled = Boolean(reply || over);
    });

    for (const hull of this.hulls) hull.remove();
    this.hulls = board.ships.map(([first, end], index) => put(el("div", { class: index === held ? "sea-hull held" : "sea-hull" }), first, end));
    this.waters.append(...this.hulls);
    const pips = board.afloat.map((length) => el("span", {}, Array.from({ length }, () => el("i"))));
    this.afloat.replaceChildren(pips.length ? "Afloat" : "All sunk", ...pips);
    this.afloat.setAttribute("aria-label", `Lengths of the ships afloat: ${board.afloat.join(", ") || "none"}`);

    // A disabled button cannot hold the focus, so a neighbour takes it over.
    const stop = nearest(this.waters, hadFocus instanceof HTMLElement ? (hadFocus.dataset.cell ?? "") : this.lastChosen);
    setTabStop(this.waters, stop);
    if (hadFocus) stop?.focus({ preventScroll: true });
  }
}
