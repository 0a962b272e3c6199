// Moving one's own ships before the first shot. The library judges the fleet that comes of it.

import { nameOf } from "./sea.js";

/** @typedef {Api.BattleshipBoard["ships"][number]} Ship */

/** @param {Ship} ship @param {Api.Cell} cell */
export function covers([[left, top], [right, bottom]], [x, y]) {
  return left <= x && x <= right && top <= y && y <= bottom;
}

/**
 * The fleet as it is typed, with one ship turned if the cell is its own, and else moved to begin there.
 * A ship that would stick out is pushed back onto the board.
 * @param {Api.BattleshipGrid} grid @param {Ship[]} ships @param {number} chosen @param {Api.Cell} cell
 */
export function withShipAt(grid, ships, chosen, cell) {
  const [[left, top], [right, bottom]] = ships[chosen];
  const turns = covers(ships[chosen], cell);
  const [across, down] = turns ? [bottom - top, right - left] : [right - left, bottom - top];
  const [x, y] = turns ? [left, top] : cell;
  /** @type {Api.Cell} */
  const first = [Math.min(x, grid.columns.length - 1 - across), Math.min(y, grid.rows.length - 1 - down)];
  const fleet = Math.min(...first) < 0 ? ships : ships.with(chosen, [first, [first[0] + across, first[1] + down]]);
  return fleet.map((ends) => [...new Set(ends.map((end) => nameOf(grid, end)))].join("-")).join(" ");
}
