// The file bar, and the ways out of the page that it offers: saves, downloads, pictures and links.
import { post, reason, request } from "./api.js";
import { askWhich, button, sentence } from "./controls.js";
import { el } from "./dom.js";
import { FILE } from "./drafts.js";
import { newPack, openDialog } from "./open.js";
import { linkTo } from "./share.js";

/** @typedef {import("./session.js").Session} Session */

const WAY_OUT = "Your work is still here: Download a copy, under More, saves it.";

/** Each save needs the stamp that the one before it brings back. */
let saves = Promise.resolve();

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Pick<Session, "draft" | "say">} session */
function downloadPack({ draft, say }) {
  const name = /\.\w+$/.test(draft.name) ? draft.name : `${draft.name}.txt`;
  download(new Blob([draft.text], { type: "text/plain" }), name);
  say(`Saved ${name} as a download.`);
}

/** Writes FILE back, or downloads any other pack. @param {Session} session */
export function save(session) {
  const { draft } = session;
  if (draft.id !== FILE) downloadCopy(session);
  else saves = saves.then(() => writeBack(session, draft));
}

/** Downloads the pack that is open, and says what is wrong with it. @param {Session} session */
function downloadCopy(session) {
  downloadPack({ draft: session.draft, say: (news) => session.sayWithFaults(news) });
}

/** @param {Session} session @param {import("./drafts.js").Draft} draft */
async function writeBack(session, draft) {
  const { shelf } = session;
  const { text, stamp } = draft;
  const answer = await post("save", { text, stamp, key: shelf.key });
  if ("error" in answer) return saveOtherwise(session, draft, answer.error);
  Object.assign(draft, { base: text, stamp: answer.stamp });
  shelf.keep(draft);
  session.dispatchEvent(new Event("change"));
  session.sayWithFaults(`Saved ${draft.name}.`);
}

/**
 * Finds a way on from a save that was refused, in which neither version is lost.
 * @param {Session} session @param {import("./drafts.js").Draft} draft @param {string} why
 * @returns {Promise<void>}
 */
async function saveOtherwise(session, draft, why) {
  const { shelf, say } = session;
  const start = await post("start", null);
  if ("key" in start && start.key !== shelf.key) {
    downloadPack({ draft, say });
    return say(`Could not save. ${sentence(why)} ${draft.name} has been downloaded instead.`);
  }
  const file = "file" in start && start.file;
  if (!file || file.stamp === draft.stamp) return say(`Could not save. ${sentence(why)} ${WAY_OUT}`);
  const [mine, theirs] = ["Save mine, and keep the disk's as another pack", "Load the disk's, and keep mine as another pack"];
  const choice = await askWhich(`${draft.name} has changed on the disk since it was opened.`, [mine, theirs]);
  if (choice === theirs) return readAgain(session, draft, file);
  if (choice !== mine) return say(`Not saved. ${WAY_OUT}`);
  if (!shelf.keep(shelf.copyOf(file, "The disk's"))) return say(`Could not save. This browser cannot keep the disk's version. ${WAY_OUT}`);
  draft.stamp = file.stamp;
  return writeBack(session, draft);
}

/** Goes back to the example, or to FILE as it is on disk, without losing the edits. @param {Session} session */
async function revert(session) {
  const { draft, shelf } = session;
  if (draft.id !== FILE) {
    session.setText(draft.base);
    return session.say("Reverted. Undo brings your edits back.");
  }
  const start = await post("start", null);
  const file = "file" in start && start.file;
  if ("key" in start && start.key !== shelf.key) return cannotRevert(session, "The studio is now running on another file, or on none.");
  if (!file) return cannotRevert(session, sentence(start.error ?? "The studio is running without a file"));
  readAgain(session, draft, file);
}

/** @param {Session} session @param {string} why */
function cannotRevert(session, why) {
  session.say(`Could not revert. ${why} ${WAY_OUT}`);
}

/**
 * Takes FILE as it is on disk. Any other version that is in the page becomes a pack of its own.
 * @param {Session} session @param {import("./drafts.js").Draft} draft @param {Api.OpenFile} file
 */
function readAgain(session, draft, file) {
  const { shelf } = session;
  const copies = [
    draft.edited && draft.text !== file.text && shelf.copyOf(draft),
    draft.base !== file.text && shelf.copyOf({ ...draft, text: draft.base }, "The earlier"),
  ].filter((copy) => copy !== false);
  if (!copies.every((copy) => shelf.keep(copy))) {
    session.dispatchEvent(new Event("change"));
    return cannotRevert(session, "This browser cannot keep a copy of your version.");
  }
  Object.assign(draft, { text: file.text, base: file.text, stamp: file.stamp, past: [], future: [] });
  shelf.keep(draft);
  session.open(draft);
  const kept = copies.map(({ name }) => ` “${name}” is in the Pack menu.`);
  session.sayWithFaults(`Read ${draft.name} again.${kept.join("")}`);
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
  const response = await request("picture", { ...subject, png: format === "png", analysis, steps: false });
  const name = `${draft.name.replace(/\.\w+$/, "")}-${subject.level + 1}${analysis ? "-analysis" : ""}.${format}`;
  download(await response.blob(), name);
  session.say(`Exported ${name}.`);
}

/** @param {Session} session @param {() => unknown} saveAll Saves, once any change under way has been made. */
export function fileBar(session, saveAll) {
  /** @type {HTMLInputElement} */
  const link = el("input", { id: "link", readonly: true, hidden: true, "aria-label": "Link to this level" });

  session.addEventListener("change", () => {
    if (!link.hidden && link.value !== linkTo(session)) link.value = linkTo(session);
  });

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
    item("New pack", () => newPack(session)),
    item("Export SVG", () => exportPicture(session, "svg", false)),
    item("Export PNG", () => exportPicture(session, "png", false)),
    item("Export analysis", () => exportPicture(session, "svg", true)),
    item("Download a copy", () => downloadCopy(session)),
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
  const saver = button("Save", saveAll, { class: "button primary" });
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
    save: saveAll,
  };
}
