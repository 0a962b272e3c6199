// Getting packs in: from a file, pasted text or a link.
import { demand, post, reason } from "./api.js";
import { button, field, offer, showDialog } from "./controls.js";
import { el } from "./dom.js";
import { sharedIn } from "./share.js";

/** @typedef {import("./session.js").Session} Session */

const LARGEST_FILE = 1 << 20;

/** @param {File} file */
async function textOf(file) {
  if (file.size > LARGEST_FILE)
    throw new Error(`${file.name} is over 1 MiB, which is more than the studio opens.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 or UTF-16 text. Save it as UTF-8 and try again.`);
  }
}

/** Opens a pack beside the others. @param {Session} session @param {Api.Pack} pack */
function bringIn(session, pack, level = 0) {
  const draft = session.shelf.add({ ...pack, text: pack.text.replace(/\r\n?/g, "\n") });
  draft.level = level;
  session.open(draft);
  session.shelf.keep();
  session.sayWithFaults(`Opened ${draft.name}. Your other work is in the Pack menu.`);
}

/** Begins a pack with one empty level, or a copy of the game. @param {Session} session */
export async function newPack(session) {
  const { puzzle, text } = session.subject;
  const blank = session.puzzle.isOneGame ? { text } : await demand("arrange", { puzzle, text: "", level: 0, change: "new" });
  bringIn(session, { puzzle, name: session.puzzle.isOneGame ? "New game" : "New pack", text: blank.text });
}

/** Opens the level in a fragment, and says whether there is one. @param {Session} session @param {string} fragment */
function openLink(session, fragment) {
  const shared = sharedIn(fragment);
  if (!shared) return false;
  if (!session.puzzles.some(({ name }) => name === shared.puzzle))
    throw new Error(`This link is for the puzzle “${shared.puzzle}”. Open it in a studio that has that puzzle.`);
  bringIn(session, { ...shared, name: "Shared level" }, shared.level);
  return true;
}

/** Opens the level in the address, if there is one. @param {Session} session */
export function followLink(session) {
  try {
    if (!openLink(session, location.hash)) return;
    // Without the fragment, a reload shows the edits rather than the link again.
    history.replaceState(history.state, "", location.pathname);
  } catch (error) {
    session.say(reason(error));
  }
  document.dispatchEvent(new CustomEvent("kletka:show", { detail: "levels" }));
}

/** @param {Session} session */
export function openDialog(session) {
  let name = "";
  const puzzle = el("select", { onchange: () => asking.abort() });
  const fault = el("p", { class: "error", role: "alert" });
  let asking = new AbortController();
  let recognised = Promise.resolve();
  // The answer is only a suggestion: a choice by hand cancels it, and without it the menu stays as it is.
  const recognise = () => {
    asking.abort();
    asking = new AbortController();
    recognised = post("kind", { text: text.value }, asking.signal).then((answer) => {
      if ("puzzle" in answer) puzzle.value = answer.puzzle;
    });
  };
  const text = el("textarea", {
    rows: 9,
    required: true,
    spellcheck: "false",
    wrap: "off",
    oninput: recognise,
  });
  const chooser = el("input", {
    type: "file",
    onchange: async () => {
      const file = chooser.files?.[0];
      if (!file) return;
      try {
        text.value = await textOf(file);
        name = file.name;
        fault.textContent = "";
        recognise();
      } catch (error) {
        fault.textContent = reason(error);
      }
    },
  });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    await recognised;
    if (!dialog.open) return;
    try {
      if (!openLink(session, text.value.trim().replace(/^https?:[^#\s]*/, "")))
        bringIn(session, { puzzle: puzzle.value, name: name || "Pasted pack", text: text.value });
      dialog.close();
    } catch (error) {
      fault.textContent = reason(error);
    }
  };
  const actions = el(
    "div",
    { class: "row" },
    el("button", { class: "button primary" }, "Open pack"),
    button("Cancel", () => dialog.close()),
  );
  const form = el(
    "form",
    { class: "stack", onsubmit },
    el("h2", {}, "Open a pack"),
    field("Choose a file", chooser),
    field("Or paste a pack or a link", text),
    field("Read it as", puzzle),
    fault,
    actions,
  );
  offer(puzzle, session.titles, session.draft.puzzle);
  const dialog = showDialog("Open a pack", [form]);
}
