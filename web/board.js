// Draws a board with its pieces, routes and marks.
import { SIDE, drawn, sprite, tileFill } from "./art.js";
import { el, svg } from "./dom.js";
import { brushFor } from "./pack-text.js";

/** @typedef {Api.Scene & {symbols?: (string | null)[]}} Picture `symbols` are drawn as letters. */
/** @typedef {{cell: Api.Cell, text: string, kind: string}} Mark */

/** Larger boards would make the page crawl. */
const MOST_CELLS = 128 * 128;
const MOST_ZOOM = 12;

/** @param {number} index @param {number} width @returns {Api.Cell} */
export function cellAt(index, width) {
  return [index % width, Math.floor(index / width)];
}

/** @param {Api.Cell} cell */
function centre([x, y]) {
  return [(x + 0.5) * SIDE, (y + 0.5) * SIDE];
}

/** @param {Api.Cell} cell */
function placed(cell) {
  return `translate(${centre(cell).join(" ")})`;
}

/**
 * A grid as it is typed, which need not be a whole level yet.
 * @param {string[][]} grid @param {Api.Brush[]} palette @param {Api.Art} art
 * @returns {Picture}
 */
export function pictureOf(grid, palette, art) {
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 1);
  const typed = grid.flatMap((row) => Array.from({ length: width }, (_, x) => row[x] ?? " "));
  const brushes = typed.map((symbol) => brushFor(palette, symbol));
  const ground = palette.at(0);
  const stacks = palette.map(({ name, pixels }) => ({
    name,
    pixels: (ground?.pixels ?? []).map((under, index) => pixels?.[index] ?? under),
  }));
  return {
    width,
    height: grid.length,
    tiles: brushes.map(
      (brush) => brush?.tile ?? (brush?.symbol === "?" ? "floor" : (ground?.tile ?? "floor")),
    ),
    pieces: brushes.flatMap((brush, index) =>
      brush?.piece ? [{ cell: cellAt(index, width), piece: brush.piece }] : [],
    ),
    symbols: brushes.map((brush, index) =>
      brush?.tile || brush?.piece || brush?.pixels ? null : typed[index],
    ),
    sprites: ground?.pixels
      ? { stacks, cells: brushes.map((brush) => (brush ? palette.indexOf(brush) : 0)) }
      : null,
    routes: [],
    notes: [],
    art,
    tips: false,
    inset: null,
  };
}

/** @param {Picture} picture */
function groundArt({ width, height, tiles, sprites, art, symbols = [] }) {
  /** @type {Map<string, string>} */
  const outlines = new Map();
  for (const [index, tile] of tiles.entries()) {
    const [x, y] = cellAt(index, width);
    outlines.set(tile, `${outlines.get(tile) ?? ""}M${x * SIDE} ${y * SIDE}h${SIDE}v${SIDE}h-${SIDE}z`);
  }
  const ground = sprites
    ? sprites.cells.map((stack, index) =>
        sprite(sprites.stacks[stack].pixels, (index % width) * SIDE, Math.floor(index / width) * SIDE),
      )
    : [...outlines].map(([tile, d]) => svg("path", { d, fill: tileFill(art, tile), class: "tiles" }));
  const letters = symbols.flatMap((symbol, index) =>
    symbol?.trim() ? [svg("text", { class: "symbol", transform: placed(cellAt(index, width)) }, symbol)] : [],
  );
  return [
    svg("rect", { width: width * SIDE, height: height * SIDE, fill: sprites ? "#000" : "#f3efe6" }),
    ...ground,
    ...letters,
  ];
}

/** @param {Api.Cell[]} stops @param {string} kind */
function routeArt(stops, kind) {
  const points = stops.map(centre).join(" ");
  const heads = stops.slice(1).map((stop, index) => {
    const [dx, dy] = [stop[0] - stops[index][0], stop[1] - stops[index][1]];
    const transform = `${placed(stop)} rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
    return (dx !== 0 || dy !== 0) && svg("path", { d: "M-23-7l11 7-11 7z", transform });
  });
  // On a route that keeps coming back, later numbers would hide the earlier ones, and the level too.
  const isTangled = new Set(stops.map(String)).size < stops.length - 3;
  const numbers =
    kind === "player" && !isTangled
      ? stops.slice(1, -1).map((cell, index) => markArt({ cell, text: `${index + 1}`, kind: "stop" }))
      : [];
  return svg(
    "g",
    { class: `route ${kind}` },
    svg("polyline", { points, class: "halo" }),
    svg("polyline", { points }),
    heads,
    numbers,
  );
}

/** @param {Mark} mark */
function markArt({ cell, text, kind }) {
  const half = Math.max(10, text.length * 5 + 4);
  return svg(
    "g",
    { class: `mark ${kind}`, transform: placed(cell) },
    svg("rect", { x: -half, y: -10, width: half * 2, height: 20, rx: 10 }),
    svg("text", {}, text),
  );
}

/** Slides a piece, or tips it over, from where it last stood. @param {SVGElement} node @param {Api.Cell} from @param {Api.Cell} to @param {boolean} tips */
function animate(node, from, to, tips) {
  const [dx, dy] = [from[0] - to[0], from[1] - to[1]];
  if ((!dx && !dy) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const at = (/** @type {number} */ part, scale = "1, 1") => ({
    transform: `translate(${dx * SIDE * part}px, ${dy * SIDE * part}px) scale(${scale})`,
  });
  const frames = tips ? [at(1), at(0.5, dx ? "1.4, 1.1" : "1.1, 1.4"), at(0)] : [at(1), at(0)];
  node.animate(frames, { duration: Math.min(520, 130 + 45 * Math.hypot(dx, dy)), easing: "ease-out" });
}

/** @param {Picture} picture @param {Api.Piece[]} [before] Where the pieces stood a move ago. */
function figureArt({ routes, pieces, art, tips, sprites }, before = []) {
  const waiting = [...before];
  const figures = (sprites ? [] : pieces).map(({ cell, piece }) => {
    const node = drawn(art.pieces[piece]);
    const index = waiting.findIndex((old) => old.piece === piece);
    if (index >= 0) animate(node, waiting.splice(index, 1)[0].cell, cell, tips && piece === "player");
    return { piece, node: svg("g", { transform: placed(cell) }, node) };
  });
  figures.sort((a, b) => Number(a.piece !== "goal") - Number(b.piece !== "goal"));
  return [
    ...routes.map((stops, index) => routeArt(stops, index ? "other" : "player")).reverse(),
    ...figures.map(({ node }) => node),
  ];
}

/** @param {Api.Scene} scene */
export function thumbnail(scene) {
  const viewBox = `0 0 ${scene.width * SIDE} ${scene.height * SIDE}`;
  return svg(
    "svg",
    { class: "drawing", viewBox, "aria-hidden": true },
    groundArt(scene),
    figureArt(scene),
  );
}

export class Board {
  constructor() {
    this.width = 0;
    this.height = 0;
    this.ground = svg("g");
    // The cells outlast a redraw, so that a touch which began on one carries on.
    this.cells = svg("g", { class: "cells" });
    this.figures = svg("g");
    this.cursor = svg("rect", { class: "cursor", width: SIDE - 4, height: SIDE - 4, x: 2, y: 2, rx: 4 });
    this.drawing = svg(
      "svg",
      { class: "drawing", "aria-hidden": true },
      this.ground,
      this.cells,
      this.figures,
      this.cursor,
    );
    this.blank = el("p", { class: "blank" });
    this.root = el(
      "div",
      { id: "board", tabindex: 0, role: "application", "aria-label": "Board", "aria-describedby": "keys" },
      this.drawing,
      this.blank,
    );
    this.zoom = 1;
    /** What scrolls when the board is larger than its room. */
    this.viewport = el("div", { class: "viewport", onpointermove: (/** @type {PointerEvent} */ event) => this.pan(event) }, this.root);
    this.viewport.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
  }

  /** Keeps a point of the viewport in its place. @param {number} factor */
  zoomBy(factor, x = this.viewport.clientWidth / 2, y = this.viewport.clientHeight / 2) {
    const { viewport } = this;
    const zoom = Math.min(MOST_ZOOM, Math.max(1, this.zoom * factor));
    const [left, top] = [(viewport.scrollLeft + x) * (zoom / this.zoom) - x, (viewport.scrollTop + y) * (zoom / this.zoom) - y];
    this.zoom = zoom;
    viewport.style.setProperty("--zoom", String(zoom));
    viewport.classList.toggle("zoomed", zoom > 1);
    viewport.scrollTo(left, top);
  }

  /** A pinch on a touchpad comes as the wheel with Ctrl. @param {WheelEvent} event */
  onWheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const { left, top } = this.viewport.getBoundingClientRect();
    this.zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.clientX - left, event.clientY - top);
  }

  /** The middle button drags the board. @param {PointerEvent} event */
  pan({ buttons, movementX, movementY }) {
    if (buttons === 4) this.viewport.scrollBy(-movementX, -movementY);
  }

  /** Scrolls a board that is zoomed in to its cursor. */
  reveal() {
    if (this.zoom > 1) this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Shows words in place of a board. @param {string} why */
  clear(why) {
    this.resize(0, 0);
    this.blank.textContent = why;
  }

  /** Dims the drawing as out of date, until the next one. */
  fade() {
    this.drawing.classList.add("faded");
    this.figures.querySelectorAll(".route, .mark").forEach((node) => node.remove());
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.drawing.toggleAttribute("hidden", width === 0);
    this.blank.hidden = width > 0;
    if (width === this.width && height === this.height) return;
    Object.assign(this, { width, height });
    this.drawing.setAttribute("viewBox", `0 0 ${width * SIDE} ${height * SIDE}`);
    this.root.style.setProperty("--columns", String(width || 9));
    this.root.style.setProperty("--rows", String(height || 1));
    const cells = Array.from({ length: width * height }, (_, index) => {
      const [x, y] = cellAt(index, width);
      return svg("rect", { "data-cell": `${x},${y}`, x: x * SIDE, y: y * SIDE, width: SIDE, height: SIDE });
    });
    this.cells.replaceChildren(...cells);
  }

  /**
   * @param {Picture} picture
   * @param {{marks?: Mark[], trap?: Api.Cell[] | null, before?: Api.Piece[]}} extras
   */
  draw(picture, { marks = [], trap, before }) {
    if (picture.width * picture.height > MOST_CELLS)
      return this.clear("This level is too large to draw here. Edit it as text.");
    this.resize(picture.width, picture.height);
    this.drawing.classList.remove("faded");
    this.ground.replaceChildren(...groundArt(picture));
    this.figures.replaceChildren(
      ...(trap ? [routeArt(trap, "trap")] : []),
      ...figureArt(picture, before),
      ...marks.map(markArt),
    );
  }

  /** @param {Api.Cell} cell */
  point([x, y]) {
    this.cursor.setAttribute("transform", `translate(${x * SIDE} ${y * SIDE})`);
  }

  /** @param {PointerEvent} event @returns {Api.Cell | null} */
  cellUnder({ clientX, clientY }) {
    const box = this.drawing.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * this.width);
    const y = Math.floor(((clientY - box.top) / box.height) * this.height);
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? [x, y] : null;
  }
}
