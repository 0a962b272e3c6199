// Getting packs in and out: open, paste, save, pictures and links.
import { post, reason, request } from "./api.js";
import { button, field, offer, sentence } from "./controls.js";
import { el } from "./dom.js";
import { FILE } from "./drafts.js";
import { PUZZLES } from "./session.js";
import { fragmentOf, sharedIn } from "./share.js";

/** @typedef {import("./session.js").Session} Session */

const LARGEST_FILE = 1 << 20;
const WAY_OUT = "Your work is still here: Download a copy, under More, saves it.";

/** @param {Blob} blob @param {string} name */
function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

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

/** Opens a pack beside the others. @param {Session} session @param {import("./answers.js").Pack} pack */
function bringIn(session, pack, level = 0) {
  const draft = session.shelf.add({ ...pack, text: pack.text.replace(/\r\n?/g, "\n") });
  draft.level = level;
  session.open(draft);
  session.shelf.keep();
  session.say(`Opened ${draft.name}. Your other work is in the Pack menu.`);
}

/** Opens the level in the address, if there is one. @param {Session} session */
export function followLink(session) {
  try {
    const shared = sharedIn(location.hash);
    if (!shared) return;
    // Without the fragment, a reload shows the edits rather than the link again.
    history.replaceState(null, "", location.pathname);
    bringIn(session, { ...shared, name: "Shared level" }, shared.level);
  } catch (error) {
    session.say(reason(error));
  }
  document.dispatchEvent(new CustomEvent("kletka:show", { detail: "levels" }));
}

/** @param {Session} session */
function downloadPack({ draft, say }) {
  const name = /\.\w+$/.test(draft.name) ? draft.name : `${draft.name}.txt`;
  download(new Blob([draft.text], { type: "text/plain" }), name);
  say(`Saved ${name} as a download.`);
}

/** Writes FILE back, or downloads any other pack. @param {Session} session */
export async function save(session) {
  const { draft, shelf, say } = session;
  const { text, stamp } = draft;
  if (draft.id !== FILE) return downloadPack(session);
  const answer = await post("save", { text, stamp }).catch((error) => ({ error: reason(error) }));
  if (answer.error) return say(`Could not save. ${sentence(answer.error)} ${WAY_OUT}`);
  Object.assign(draft, { base: text, stamp: answer.stamp });
  shelf.keep(draft);
  session.dispatchEvent(new Event("change"));
  say(`Saved ${draft.name}.`);
}

/** Goes back to the example, or to FILE as it is on disk, without losing the edits. @param {Session} session */
async function revert(session) {
  const { draft, shelf } = session;
  if (draft.id !== FILE) {
    session.setText(draft.base);
    return session.say("Reverted. Undo brings your edits back.");
  }
  const { file, error } = await post("start", {});
  const refuse = (/** @type {string} */ why) => session.say(`Could not revert. ${why} ${WAY_OUT}`);
  if (!file) return refuse(sentence(error ?? "The studio is running without a file"));
  const copy = draft.edited && shelf.copyOf(draft);
  if (copy && !shelf.keep(copy)) {
    session.dispatchEvent(new Event("change"));
    return refuse("This browser cannot keep a copy of your edits.");
  }
  Object.assign(draft, { text: file.text, base: file.text, stamp: file.stamp, past: [], future: [] });
  shelf.keep(draft);
  session.open(draft);
  session.say(`Read ${draft.name} again.${copy ? ` “${copy.name}” in the Pack menu has your version.` : ""}`);
}

/** @param {Session} session */
function close(session) {
  const { draft, shelf } = session;
  if (!confirm(`Close ${draft.name}? Anything not saved will be lost.`)) return;
  shelf.remove(draft);
  session.open(shelf.drafts.find(({ puzzle }) => puzzle === draft.puzzle) ?? shelf.drafts[0]);
}

/** @param {Session} session @param {"svg" | "png"} format @param {boolean} analysis */
async function exportPicture(session, format, analysis) {
  const { subject, draft } = session;
  const response = await request("picture", { ...subject, png: format === "png", analysis });
  const name = `${draft.name.replace(/\.\w+$/, "")}-${subject.level + 1}${analysis ? "-analysis" : ""}.${format}`;
  download(await response.blob(), name);
  session.say(`Exported ${name}.`);
}

/** @param {Session} session */
function linkTo(session) {
  const { subject, span, heading } = session;
  const alone = span && subject.puzzle !== "puzzlescript";
  const lines = alone ? subject.text.split("\n").slice(heading, span.first + span.count) : [];
  const shared = alone
    ? { ...subject, text: `${lines.join("\n").replace(/^\n+/, "")}\n`, level: 0 }
    : subject;
  return location.origin + location.pathname + fragmentOf(shared);
}

/** @param {Session} session */
function openDialog(session) {
  let name = "";
  const puzzle = el("select", { onchange: () => asking.abort() });
  const fault = el("p", { class: "error", role: "alert" });
  let asking = new AbortController();
  let recognised = Promise.resolve();
  // The answer is only a suggestion: a choice by hand cancels it, and without it the menu stays as it is.
  const recognise = () => {
    asking.abort();
    asking = new AbortController();
    recognised = post("kind", { text: text.value }, asking.signal).then(
      (answer) => void (puzzle.value = answer.puzzle ?? puzzle.value),
      () => {},
    );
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
      const shared = sharedIn(text.value.trim().replace(/^https?:[^#\s]*/, ""));
      if (shared) bringIn(session, { ...shared, name: "Shared level" }, shared.level);
      else bringIn(session, { puzzle: puzzle.value, name: name || "Pasted pack", text: text.value });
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
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "card", "aria-label": "Open a pack", onclose: () => dialog.remove() },
    form,
  );
  offer(puzzle, Object.entries(PUZZLES), session.draft.puzzle);
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Session} session */
export function fileBar(session) {
  /** @type {HTMLInputElement} */
  const link = el("input", { id: "link", readonly: true, hidden: true, "aria-label": "Link to this level" });

  // The link goes once it is out of date, but not during a stroke, when the board must stay put.
  for (const type of ["pointerup", "keyup"]) {
    document.addEventListener(type, () => (link.hidden ||= link.value !== linkTo(session)));
  }

  async function share() {
    Object.assign(link, { value: linkTo(session), hidden: false });
    link.focus();
    link.select();
    const copied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    session.say(
      `${copied ? "Link copied." : "Copy this link."} It opens in any studio: paste it under Open.`,
    );
  }

  /** @param {string} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, async () => {
      menu.open = false;
      summary.focus();
      try {
        await action();
      } catch (error) {
        session.say(sentence(reason(error)));
      }
    });
  const closer = item("Close pack", () => close(session));
  const summary = el("summary", { class: "button" }, "More");
  const items = [
    item("Export SVG", () => exportPicture(session, "svg", false)),
    item("Export PNG", () => exportPicture(session, "png", false)),
    item("Export analysis", () => exportPicture(session, "svg", true)),
    item("Download a copy", () => downloadPack(session)),
    item("Revert", () => revert(session)),
    closer,
  ];
  const menu = el(
    "details",
    { class: "menu", ontoggle: () => (closer.hidden = !session.draft.imported) },
    summary,
    el("div", { class: "card" }, items),
  );
  document.addEventListener("click", (event) => (menu.open &&= event.composedPath().includes(menu)));
  menu.addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"));
  const saver = button("Save", () => save(session), { class: "button primary" });
  return {
    root: el(
      "div",
      { class: "row" },
      button("Open", () => openDialog(session)),
      saver,
      button("Share", share),
      menu,
    ),
    link,
  };
}
