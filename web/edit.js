// The Edit mode: painting, the level's figures and its overlays.
import { ARROWS } from "./arrows.js";
import { brushIcon } from "./art.js";
import { benchFigures, benchPanel, momentMarks } from "./bench.js";
import { cellAt, pictureOf } from "./board.js";
import { check, sentence } from "./controls.js";
import { el } from "./dom.js";
import { brushFor, painted } from "./pack-text.js";
import { MOVES } from "./play.js";
import { parClaim, settingsPanel } from "./settings.js";

/** @typedef {import("./board.js").Mark} Mark */
/**
 * @typedef {object} Stroke
 * @property {Api.Cell} last
 * @property {boolean} erases
 * @property {string[][] | null} before The grid as the stroke began.
 * @property {Api.Brush} [carried] A piece of which there is only one, and which the stroke moves.
 * @property {boolean} isFixed Whether it began on a start that has no brush of its own, and so cannot be dragged.
 * @property {boolean} isClick Whether it began on that piece, and has not left its cell.
 */

/** @param {import("./session.js").Session["report"]} report @param {number} width @returns {Mark[]} */
function whatIfMarks({ whatIf = [], result }, width) {
  const par = result?.status === "solved" ? result.cost : null;
  return whatIf.flatMap((value, index) => {
    const cell = cellAt(index, width);
    if (value === null) return [];
    if (value === "none") return [{ cell, text: "×", kind: "none" }];
    if (typeof value === "string" || value === par) return [{ cell, text: `${value}`, kind: "same" }];
    const kind = par === null || value > par ? "harder" : "easier";
    return [{ cell, text: `${par === null ? "" : value > par ? "↑" : "↓"}${value}`, kind }];
  });
}

/** @param {Api.Report} report */
function headline({ result, error }) {
  if (!result) return error ? "No par yet" : "…";
  if (result.status === "solved") return `Par ${result.cost}`;
  if (result.status === "unsolvable") return "No solution";
  return result.atLeast ? `Par is at least ${result.atLeast}` : "Par unknown";
}

/** @param {Api.Report} report */
function remark({ result, error }) {
  if (error) return sentence(error);
  if (result?.status === "stopped") return "The search reached its limit before it found an answer.";
  if (result?.status !== "solved") return result?.words ? sentence(result.words) : "";
  const moves = Array.from(result.moves ?? "", (letter) => MOVES[letter]?.sign ?? letter).join(" ");
  const lines = [
    `${result.words}: ${moves}`,
    result.uncounted && "There are too many positions to count here.",
  ];
  return lines.filter(Boolean).join("\n");
}

export class Editor {
  /** @param {import("./session.js").Session} session @param {import("./board.js").Board} board */
  constructor(session, board) {
    this.session = session;
    this.board = board;
    this.keys =
      "Click or drag to paint, or drag the start or the goal. On the board, arrows move, Enter or Space paints, and digits pick a tile.";
    this.symbol = "#";
    /** @type {Api.Cell} */
    this.cursor = [0, 0];
    /** @type {Stroke | null} */
    this.stroke = null;
    this.shownPalette = "";
    this.drawnPlace = "";
    this.palette = el("div", { class: "palette", role: "group", "aria-label": "Tiles" });
    this.par = el("p", { id: "par" });
    this.remark = el("p", { class: "remark" });
    this.figures = el("dl", { class: "figures" });
    this.spoken = el("p", { class: "unseen", "aria-live": "polite" });
    this.route = el("input", { checked: true, onchange: () => this.drawBoard() });
    this.deadEnds = el("input", { checked: true, onchange: () => this.drawBoard() });
    this.moments = el("input", { checked: true, onchange: () => this.drawBoard() });
    this.bench = benchPanel(session);
    this.whatIf = el("input", { onchange: () => this.render() });
    this.legend = el("p", { class: "aside" });
    this.settings = settingsPanel(session);
    this.claim = parClaim(session, board.root);
    const readings = [this.par, this.remark, this.claim.root, this.figures];
    this.summary = el("div", { class: "card summary", role: "status" }, readings);
    const overlays = el(
      "div",
      { class: "row" },
      check("Route", this.route),
      check("Dead ends", this.deadEnds),
      check("Key moments", this.moments),
      check("What if", this.whatIf),
    );
    this.tools = el("div", { class: "card stack tools" }, this.palette, overlays, this.legend, this.spoken);
    this.root = el("div", { class: "stack" }, this.bench.root, this.settings.root);
  }

  get brush() {
    const { palette } = this.session.report;
    return palette.find(({ symbol }) => symbol === this.symbol) ?? palette.at(1) ?? palette.at(0);
  }

  /** @param {string} symbol */
  pick(symbol) {
    this.symbol = symbol;
    this.render();
  }

  /** @param {Api.Cell[]} cells */
  paint(cells) {
    const { grid, report } = this.session;
    const brush = this.stroke?.erases ? report.palette[0] : this.brush;
    if (!grid || !brush) return;
    this.session.setGrid(
      cells.reduce((rows, cell) => painted(rows, cell, brush, report.palette), grid),
      this.stroke,
    );
  }

  /** @param {Api.Cell} cell @param {boolean} erases */
  beginStroke(cell, erases) {
    const { grid, report } = this.session;
    const held = brushFor(report.palette, grid?.[cell[1]]?.[cell[0]] ?? " ");
    const carried = erases ? undefined : [held, this.brush].find((brush) => brush?.single);
    const isFixed = !erases && !carried && Boolean(report.scene?.pieces.some((it) => it.piece === "player" && String(it.cell) === String(cell)));
    this.stroke = { last: cell, erases, before: grid, carried, isClick: isFixed || (carried !== undefined && carried === held), isFixed };
    this.cursor = cell;
    if (!this.stroke.isClick) this.paint([cell]);
    this.board.point(cell);
  }

  /** The piece rests only on empty cells, and leaves each as it was. @param {Stroke} stroke @param {Api.Cell} cell */
  carry(stroke, [x, y]) {
    const { before, carried } = stroke;
    const { palette } = this.session.report;
    const under = brushFor(palette, before?.[y]?.[x] ?? " ");
    stroke.isClick = false;
    if (before && carried && (under === palette[0] || under === carried))
      this.session.setGrid(painted(before, [x, y], carried, palette), stroke);
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    const cell = this.board.cellUnder(event);
    if (event.type === "pointerdown" && cell && event.isPrimary && event.button !== 1) {
      this.board.root.setPointerCapture(event.pointerId);
      return this.beginStroke(cell, event.button === 2);
    }
    if (event.type === "pointerup" && this.stroke?.isClick) this.paint([this.stroke.last]);
    if (event.type !== "pointermove" || !event.buttons) this.stroke = null;
    if (!this.stroke || !cell) return;

    // A quick drag skips cells, so paint the whole line from the last one.
    const [x, y] = this.stroke.last;
    const steps = Math.max(Math.abs(cell[0] - x), Math.abs(cell[1] - y));
    if (steps === 0) return;
    /** @type {Api.Cell[]} */
    const line = Array.from({ length: steps }, (_, step) => [
      Math.round(x + ((cell[0] - x) * (step + 1)) / steps),
      Math.round(y + ((cell[1] - y) * (step + 1)) / steps),
    ]);
    this.cursor = this.stroke.last = cell;
    if (this.stroke.isFixed) this.session.say("This start is not moved by dragging. Paint it elsewhere, or change its option.");
    if (this.stroke.carried || this.stroke.isFixed) this.carry(this.stroke, cell);
    else this.paint(line);
    this.board.point(cell);
  }

  /** @param {string} key @returns {boolean} Whether the key meant something. */
  onKey(key) {
    const brush = /^\d$/.test(key) && this.session.report.palette[(Number(key) + 9) % 10];
    if (key in ARROWS) this.cursor = [this.cursor[0] + ARROWS[key][0], this.cursor[1] + ARROWS[key][1]];
    else if (key === "Enter" || key === " ") this.paint([this.cursor]);
    else if (brush) this.pick(brush.symbol);
    else return false;
    this.placeCursor();
    this.board.reveal();
    const [x, y] = this.cursor;
    const { grid, report } = this.session;
    const here = brushFor(report.palette, grid?.[y]?.[x] ?? " ")?.name ?? "";
    const would = report.whatIf?.[y * this.board.width + x] ?? null;
    this.spoken.textContent = brush
      ? brush.name
      : `Column ${x + 1}, row ${y + 1}: ${here}${would === null ? "" : `; what if: ${would}`}`;
    return true;
  }

  placeCursor() {
    const within = (/** @type {number} */ value, /** @type {number} */ size) =>
      Math.max(0, Math.min(size - 1, value));
    this.cursor = [within(this.cursor[0], this.board.width), within(this.cursor[1], this.board.height)];
    this.board.point(this.cursor);
  }

  drawBoard() {
    const { grid, report, fresh, draft, art } = this.session;
    // Keep the old drawing for the moment that it takes to learn where the grid is.
    if (!grid && !fresh) return;
    const scene = fresh ? report.scene : null;
    const picture = grid ? pictureOf(grid, report.palette, art) : scene;
    const place = JSON.stringify([draft.id, draft.level]);
    // A rule is wrong most of the time that it is being typed, and the level should not vanish meanwhile.
    if (!picture && place === this.drawnPlace) return this.board.fade();
    this.drawnPlace = picture ? place : "";
    if (!picture) return this.board.clear("There is no board to draw. Edit this level as text, below.");
    const changes = (/** @type {Mark} */ { cell: [x, y] }) =>
      brushFor(report.palette, grid?.[y]?.[x] ?? " ") !== this.brush;
    const overlay = this.whatIf.checked && fresh ? whatIfMarks(report, picture.width).filter(changes) : [];
    const showsDeadEnds = this.deadEnds.checked && !this.whatIf.checked;
    const deadEnds = (showsDeadEnds && scene ? scene.notes : []).flatMap(({ isLost }, index) =>
      isLost ? [{ cell: cellAt(index, picture.width), text: "×", kind: "none" }] : [],
    );
    const moments = this.moments.checked && scene && !this.whatIf.checked ? momentMarks(report.bench) : [];
    const routes = this.route.checked && scene ? scene.routes : [];
    const known = scene?.width === picture.width && scene.height === picture.height ? scene : picture;
    const trap = showsDeadEnds && scene ? report.result?.trap : null;
    // The last scene's pieces stay during a search, so that an avatar does not flicker.
    const worn = report.scene?.art;
    const looks = { tiles: { ...art.tiles, ...worn?.tiles }, pieces: { ...art.pieces, ...worn?.pieces } };
    this.board.draw(
      { ...picture, tiles: known.tiles, pieces: known.pieces, sprites: known.sprites, art: looks, routes },
      { marks: [...overlay, ...deadEnds, ...moments], trap },
    );
    this.board.root.classList.toggle("what-if", overlay.length > 0);
    this.placeCursor();
  }

  drawPalette() {
    const { report, draft, span, fresh, art } = this.session;
    const shown = JSON.stringify([draft.puzzle, report.palette]);
    if (shown !== this.shownPalette) {
      this.shownPalette = shown;
      const buttons = report.palette.map((brush, index) =>
        el(
          "button",
          {
            type: "button",
            "aria-label": brush.name,
            title: `${brush.name} (${brush.symbol})`,
            onclick: () => this.pick(brush.symbol),
          },
          brushIcon(brush, art, report.palette[0].tile ?? "floor"),
          el("span", {}, brush.name),
          index < 10 && el("kbd", {}, (index + 1) % 10),
        ),
      );
      this.palette.replaceChildren(...buttons);
    }
    for (const [index, button] of [...this.palette.children].entries()) {
      button.setAttribute("aria-pressed", String(report.palette[index] === this.brush));
      if (fresh) button.toggleAttribute("disabled", !span);
    }
  }

  render() {
    const { session } = this;
    const whatIf = this.whatIf.checked && this.brush?.symbol !== "?" ? this.brush?.symbol : undefined;
    if (whatIf !== session.whatIf) session.tryEverywhere(whatIf);
    const { report, fresh, puzzle, span } = session;
    this.drawPalette();
    this.drawBoard();
    this.settings.render();
    this.bench.render();
    this.summary.setAttribute("aria-busy", String(!fresh));
    if (!fresh) return;
    this.par.textContent = headline(report);
    this.remark.textContent = remark(report);
    this.claim.render();
    const { solutions, deadEnds, reachable } = report.result ?? {};
    const figures = Object.entries({
      "Shortest solutions": solutions,
      "Dead ends": deadEnds,
      Positions: reachable,
      ...(report.result?.hasDeadEnds && benchFigures(report.bench)),
    });
    this.figures.replaceChildren(
      ...figures.map(([name, value]) =>
        el("div", {}, el("dt", {}, name), el("dd", {}, value?.toLocaleString("en") ?? "–")),
      ),
    );
    this.legend.setAttribute("aria-busy", String(Boolean(whatIf && report.result && !report.whatIf)));
    if (!span && report.error) this.legend.textContent = "Mend the text to paint again.";
    else if (!span) this.legend.textContent = "This level is written in a form that is edited as text.";
    else if (whatIf)
      this.legend.textContent = `Each cell shows the par with ${this.brush?.name} there: ↑\u00a0harder, ↓\u00a0easier, ×\u00a0no solution, ?\u00a0not known in time.`;
    else this.legend.textContent = `Arrows follow the shortest route. ${puzzle.legend}${report.bench?.keyMoments.length ? " At a key moment, 3/4 means that three of four choices lose." : ""}`;
  }
}
