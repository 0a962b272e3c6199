// The Levels view: a board, the pack around it, and the Edit, Play, Generate and Pack modes.
import { post } from "./api.js";
import { PATTERNS } from "./art.js";
import { Board } from "./board.js";
import { button, disable, field, offer, sentence, typeset } from "./controls.js";
import { el } from "./dom.js";
import { FILE } from "./drafts.js";
import { Editor } from "./edit.js";
import { fileBar, save } from "./files.js";
import { Generator } from "./generate.js";
import { followLink } from "./open.js";
import { PackView } from "./pack.js";
import { Player } from "./play.js";
import { Session } from "./session.js";
import { sourcePanel } from "./source.js";

/** The menus that choose a puzzle, a pack and a level. @param {Session} session */
function choosers(session) {
  const { shelf } = session;
  /** @type {Map<string, import("./drafts.js").Draft>} The pack last open for each puzzle. */
  const recent = new Map();
  const open = (/** @type {import("./drafts.js").Draft | undefined} */ draft) => {
    session.say("");
    if (draft) session.open(draft);
  };
  /** @type {HTMLSelectElement} */
  const puzzle = el("select", {
    onchange: () =>
      open(recent.get(puzzle.value) ?? shelf.drafts.find((draft) => draft.puzzle === puzzle.value)),
  });
  /** @type {HTMLSelectElement} */
  const pack = el("select", { onchange: () => open(shelf.drafts.find(({ id }) => id === pack.value)) });
  /** @type {HTMLSelectElement} */
  const level = el("select", { "aria-label": "Level", onchange: () => session.goTo(Number(level.value)) });
  const previous = button("‹", () => session.goTo(session.draft.level - 1), {
    "aria-label": "Previous level",
  });
  const next = button("›", () => session.goTo(session.draft.level + 1), { "aria-label": "Next level" });
  const add = button("+", () => session.arrange("duplicate"), { "aria-label": "Add level", title: "Add a copy of this level after it" });

  function render() {
    const { draft, report } = session;
    recent.set(draft.puzzle, draft);
    offer(puzzle, session.titles, draft.puzzle);
    const packs = shelf.drafts.filter((other) => other.puzzle === draft.puzzle);
    offer(
      pack,
      packs.map(({ id, name, edited }) => [id, edited ? `${name} (edited)` : name]),
      draft.id,
    );
    offer(
      level,
      report.levels.map(({ title }, index) => [
        `${index}`,
        `${index + 1} of ${report.levels.length}${title ? `: ${title}` : ""}`,
      ]),
      `${draft.level}`,
    );
    disable(previous, draft.level === 0, level);
    disable(next, draft.level >= report.levels.length - 1, level);
  }

  return {
    packs: el("div", { class: "packs" }, field("Puzzle", puzzle), field("Pack", pack)),
    levels: el("div", { class: "pager" }, previous, level, next, add),
    render,
  };
}

/** @param {HTMLElement} root @param {Api.Start} start */
function build(root, start) {
  const status = el("p", { id: "status", role: "status" });
  const session = new Session(start, (message) => (status.textContent = typeset(message)));
  const board = new Board();
  const editor = new Editor(session, board);
  const player = new Player(session, board);
  const generator = new Generator(session);
  const pack = new PackView(session, () => enter("Edit"));
  const source = sourcePanel(session);
  const menus = choosers(session);
  const files = fileBar(session, () => pack.changes.then(() => save(session)));
  const introduction = el("p", { class: "introduction" });
  const keys = el("p", { id: "keys", class: "aside" });
  const undo = button("Undo", () => (mode === "Play" ? player.undo() : session.travel("undo")));
  const redo = button("Redo", () => session.travel("redo"));
  const zoom = [
    button("⊖", () => board.zoomBy(1 / 1.5), { "aria-label": "Zoom out" }),
    button("⊕", () => board.zoomBy(1.5), { "aria-label": "Zoom in" }),
  ];
  let mode = "Edit";
  const modes = ["Edit", "Play", "Generate", "Pack"].map((name) => button(name, () => enter(name)));
  const handler = () => (mode === "Play" ? player : editor);

  /** @param {string} name */
  function enter(name) {
    mode = name;
    player.leave();
    pack.leave();
    render();
    if (mode === "Play") board.root.focus({ preventScroll: true });
  }

  function render() {
    const { draft } = session;
    const playing = mode === "Play";
    root.dataset.mode = mode;
    for (const tab of modes) tab.setAttribute("aria-pressed", String(tab.textContent === mode));
    editor.root.hidden = mode !== "Edit";
    editor.summary.hidden = editor.tools.hidden = playing || mode === "Pack";
    pack.root.hidden = pack.cards.hidden = mode !== "Pack";
    for (const part of [board.viewport, ...zoom]) part.hidden = mode === "Pack";
    player.root.hidden = !playing;
    generator.root.hidden = mode !== "Generate";
    disable(undo, !playing && draft.past.length === 0, board.root);
    disable(redo, playing || draft.future.length === 0, board.root);
    introduction.textContent = session.puzzle.welcome;
    if (mode === "Pack") keys.textContent = pack.keys;
    else if (playing || session.fresh) keys.textContent = playing || session.span ? handler().keys : "";
    for (const part of [menus, source, generator, mode === "Pack" ? pack : handler()]) part.render();
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    board.root.addEventListener(type, (event) => handler().onPointer(event));
  }
  board.root.addEventListener("contextmenu", (event) => event.preventDefault());
  // After a click, the keys belong to the board. Someone who tabbed to a button keeps it.
  root.addEventListener("click", ({ detail }) => {
    const isHeld = document.activeElement?.matches("button, summary, [type=checkbox], body") && !document.querySelector(".menu[open], dialog");
    if (detail > 0 && isHeld && mode !== "Pack") board.root.focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (root.hidden || event.altKey || target.closest("dialog")) return;
    const typing = target.matches("input, select, textarea");
    if (event.ctrlKey || event.metaKey) {
      const key = event.key.toLowerCase();
      // In play, undo takes back a move, so the text box keeps the browser's own.
      const ownsUndo = target.matches("input:not([type=checkbox], .side-length)") || (typing && mode === "Play");
      if (key === "s") {
        // A field takes effect when it loses the focus.
        if (target instanceof HTMLInputElement) {
          target.blur();
          target.focus();
        }
        files.save();
      } else if (ownsUndo || !["y", "z"].includes(key)) return;
      else (key === "y" || event.shiftKey ? redo : undo).click();
      event.preventDefault();
    } else if (target === board.root || (mode === "Play" && !typing && event.key.startsWith("Arrow"))) {
      if (handler().onKey(event.key)) event.preventDefault();
    }
  });

  root.append(
    PATTERNS,
    el("div", { class: "row toolbar" }, menus.packs, files.root),
    el("div", { class: "notes" }, introduction, status, files.link),
    el(
      "div",
      { class: "workbench" },
      el(
        "div",
        { class: "card stage" },
        el("div", { class: "row toolbar" }, menus.levels, el("div", { class: "row" }, zoom, undo, redo)),
        board.viewport,
        pack.cards,
        keys,
      ),
      el(
        "div",
        { class: "stack side" },
        el("div", { class: "modes", role: "group", "aria-label": "Mode" }, modes),
        editor.summary,
        generator.root,
        editor.tools,
        editor.root,
        player.root,
        pack.root,
      ),
      source.root,
    ),
  );
  // In the capture phase, so as not to wipe what a stroke itself has to say.
  root.addEventListener("pointerdown", () => session.say(""), { capture: true });
  addEventListener("beforeunload", (event) => {
    if (session.shelf.unkept.size > 0) event.preventDefault();
  });
  session.addEventListener("change", render);
  addEventListener("hashchange", () => followLink(session));
  const { draft } = session;
  const stale = draft.id === FILE && draft.stamp !== start.file?.stamp;
  const recovered = session.shelf.recovered ? ` Your unsaved edits are here as “${draft.name}”.` : "";
  if (start.error) session.say(sentence(start.error) + recovered);
  else if (stale)
    session.say(
      `These are your unsaved edits, but ${draft.name} has changed on disk. Save lets you choose, and keeps both.`,
    );
  else if (draft.edited) session.sayWithFaults("Your unsaved edits are back.");
  else if (draft.id === FILE) session.news = `Opened ${draft.name}.`;
  followLink(session);
  if (session.draft === draft) session.examine();
}

/** @param {HTMLElement} root */
export async function mount(root) {
  const start = await post("start", null);
  if ("puzzles" in start && start.puzzles.length > 0) build(root, start);
  else root.append(el("p", { role: "alert" }, start.error ?? "No puzzle here can be edited."));
}
