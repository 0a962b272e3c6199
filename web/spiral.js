// The Spiral view: a walker that follows the route which the library gives.

import { demand, reason } from "./api.js";
import { focusByArrows } from "./arrows.js";
import { button, choice, field, whole } from "./controls.js";
import { el, svg } from "./dom.js";
import { recall, remember } from "./tab-memory.js";

/** Cells a second, for each speed. */
const SPEEDS = { 4: "Slow", 12: "Steady", 80: "Fast" };
const LONGEST_SIDE = 40;
const COURSES = {
  inward: "In from a corner",
  outward: "Out to a corner",
  around: "Out from any cell",
  room: "A room with obstacles",
};
/** @type {Record<string, string>} */
const HELP = {
  inward: "Go straight on, and turn at an edge or at a cell that has been visited.",
  outward: "The inward spiral, walked from its end.",
  around: "Choose a cell to start from. Whatever falls outside the grid is skipped.",
  room: "Choose cells to place obstacles. The walker sets off to the right, turns right when blocked, and stops when that is blocked too.",
};
const CORNERS = { "top-left": "Top left", "top-right": "Top right", "bottom-left": "Bottom left", "bottom-right": "Bottom right" };

/** @param {HTMLElement} root */
export function mount(root) {
  const course = choice(COURSES);
  const [width, height] = [whole(9, 1, LONGEST_SIDE), whole(7, 1, LONGEST_SIDE)];
  const corner = choice(CORNERS);
  const turn = choice({ clockwise: "Clockwise", counterclockwise: "Counterclockwise" });
  const heading = choice({ right: "Right", down: "Down", left: "Left", up: "Up" });
  const brush = choice({ obstacle: "An obstacle", start: "The start" });
  const speed = choice(SPEEDS, "12");
  const matrix = el("textarea", { rows: 4, spellcheck: "false", wrap: "off", placeholder: "[[1,2,3],[4,5,6]], or cells from a spreadsheet", oninput: refresh });
  const listed = el("textarea", { id: "spiral-order", rows: 3, readonly: true });
  const choices = Object.entries({ course, width, height, corner, turn, heading, brush, speed, matrix });
  const kept = recall("spiral") ?? {};
  for (const [name, control] of choices) control.value = kept[name] ?? control.value;
  const optional = [
    { label: field("Corner", corner), courses: ["inward", "outward"] },
    { label: field("Turns", turn), courses: ["inward", "outward", "around"] },
    { label: field("First step", heading), courses: ["around"] },
    { label: field("A click places", brush), courses: ["room"] },
  ];
  /** @type {Record<string, Api.Cell>} */
  const starts = kept.starts ?? { around: [2, 2], room: [0, 0] };
  /** @type {Set<string>} */
  const obstacles = new Set(kept.obstacles ?? ["7,0", "8,4", "1,6"]);

  /** @type {Api.Cell[]} */
  let route = [];
  /** @type {HTMLElement[]} */
  let stops = [];
  let timer = 0;
  let pending = new AbortController();

  const help = el("p", { class: "aside" });
  const status = el("p", { id: "spiral-status", role: "status" });
  const tiles = el("div", { class: "spiral-tiles", role: "group", "aria-label": "Grid" });
  const trail = svg("path", { class: "spiral-trail" });
  const walker = svg("circle", { class: "spiral-walker", r: 0.38, cx: 0.5, cy: 0.5 });
  const overlay = svg("svg", { "aria-hidden": true }, trail, walker);
  const floor = el("div", { class: "spiral-floor" }, overlay, tiles);
  const scrubber = el("input", { type: "range", min: 0, value: 0, "aria-label": "Step", oninput: scrub });
  const place = el("span", { class: "spiral-place aside" });
  const play = el("button", { class: "button primary", type: "button", onclick: () => (timer ? pause() : walk()) }, "Walk");
  focusByArrows(tiles);

  const options = el("div", { class: "spiral-options", onchange: refresh },
    field("Spiral", course), field("Columns", width), field("Rows", height), optional.map(({ label }) => label));
  speed.addEventListener("change", () => timer && walk());
  root.append(el("div", { class: "spiral" },
    el("section", { class: "card" }, floor, el("div", { class: "row" }, play, scrubber, place)),
    el("section", { class: "card" }, el("h2", {}, "The spiral"), help, options, field("Speed", speed),
      field("A matrix to read", matrix), status, field("In order", listed), button("Copy the order", copyOrder))));
  refresh();

  async function copyOrder() {
    listed.select();
    const copied = await navigator.clipboard?.writeText(listed.value).then(() => true, () => false);
    status.textContent = copied ? "The order is copied." : "The order is selected; copy it from there.";
  }

  async function refresh() {
    remember("spiral", { ...Object.fromEntries(choices.map(([name, { value }]) => [name, value])), starts, obstacles: [...obstacles] });
    width.disabled = height.disabled = matrix.value.trim() !== "";
    help.textContent = HELP[course.value];
    for (const { label, courses } of optional) label.hidden = !courses.includes(course.value);
    if (!width.reportValidity() || !height.reportValidity()) return;
    // A matrix has a size of its own, to which the service keeps the start and the obstacles.
    const [columns, rows] = width.disabled ? [LONGEST_SIDE, LONGEST_SIDE] : [width.valueAsNumber, height.valueAsNumber];
    const [x, y] = starts[course.value] ?? [0, 0];
    const start = [Math.min(x, columns - 1), Math.min(y, rows - 1)];
    const inside = [...obstacles].map((key) => key.split(",").map(Number)).filter(([a, b]) => a < columns && b < rows);
    const shape = { course: course.value, corner: corner.value, turn: turn.value, heading: heading.value };
    pending.abort();
    const { signal } = (pending = new AbortController());
    try {
      const request = { width: columns, height: rows, start, obstacles: inside, matrix: width.disabled ? matrix.value : undefined, ...shape };
      const answer = await demand("spiral", /** @type {Api.SpiralRequest} */ (request), signal);
      lay(answer);
    } catch (error) {
      if (!signal.aborted) [status.textContent, listed.value] = [reason(error), ""];
    }
  }

  /** @param {Api.SpiralReply} answer */
  function lay({ size: [columns, rows], route: cells, missed, values, warning }) {
    route = cells;
    listed.value = `[${route.map(([x, y]) => values?.[y * columns + x] ?? `[${y},${x}]`).join(",")}]`;
    const order = new Map(route.map((cell, index) => [String(cell), index]));
    const unreached = new Set(missed.map(String));
    const focused = [...tiles.children].indexOf(/** @type {Element} */ (document.activeElement));
    const editable = course.value in starts;
    const all = Array.from({ length: columns * rows }, (_, index) => {
      /** @type {Api.Cell} */
      const cell = [index % columns, Math.floor(index / columns)];
      const step = order.get(String(cell));
      const kind = step !== undefined ? "step" : unreached.has(String(cell)) ? "missed" : "obstacle";
      const name = `Row ${cell[1]}, column ${cell[0]}: ${kind} ${step ?? ""}`;
      const text = el("span", { class: values && "value" }, values?.[index].replace(/^"(.*)"$/s, "$1") ?? step ?? (kind === "missed" && "×"));
      const shared = { class: kind, "data-cell": String(cell), "aria-label": name };
      if (!editable) return el("div", { ...shared, role: "img" }, text);
      return el("button", { ...shared, type: "button", tabindex: index === Math.max(focused, 0) ? 0 : -1, onclick: () => choose(cell) }, text);
    });
    tiles.replaceChildren(...all);
    all[focused]?.focus();
    stops = route.map(([x, y]) => all[y * columns + x]);
    floor.style.setProperty("--columns", String(columns));
    floor.style.setProperty("--rows", String(rows));
    overlay.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    scrubber.max = String(route.length - 1);
    const total = route.length + missed.length;
    status.textContent = `Visits ${route.length} of ${total} cells.${missed.length ? " Those marked × are missed." : ""}${warning ? ` Note: ${warning}.` : ""}`;
    pause();
    show(route.length - 1);
    // Whoever is placing obstacles wants to see their effect at once.
    if (focused < 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) walk();
  }

  /** @param {Api.Cell} cell */
  function choose(cell) {
    if (course.value === "around" || brush.value === "start") starts[course.value] = cell;
    else if (String(cell) !== String(route[0]) && !obstacles.delete(String(cell))) obstacles.add(String(cell));
    refresh();
  }

  /** @param {number} step */
  function show(step) {
    if (!route[step]) return;
    const [x, y] = route[step];
    const strokes = route.slice(0, step + 1).map(([a, b], index) => {
      const last = route[index - 1];
      const joined = last && Math.abs(last[0] - a) + Math.abs(last[1] - b) === 1;
      return `${joined ? "L" : "M"}${a + 0.5} ${b + 0.5}h0`;
    });
    trail.setAttribute("d", strokes.join(""));
    walker.style.setProperty("transform", `translate(${x}px, ${y}px)`);
    stops.forEach((tile, index) => tile.classList.toggle("ahead", index > step));
    scrubber.value = String(step);
    place.textContent = `Step ${step}: row ${y}, column ${x}`;
  }

  function walk() {
    pause();
    if (scrubber.valueAsNumber >= route.length - 1) show(0);
    const period = 1000 / Number(speed.value);
    walker.style.setProperty("transition-duration", `${period}ms`);
    play.textContent = "Pause";
    timer = window.setInterval(() => {
      show(scrubber.valueAsNumber + 1);
      if (scrubber.valueAsNumber >= route.length - 1) pause();
    }, period);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Walk";
  }

  function scrub() {
    pause();
    show(scrubber.valueAsNumber);
  }
}
