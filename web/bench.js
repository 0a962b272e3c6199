// What the design bench says of the level in the editor, and its two tools.

import { post, reason, request } from "./api.js";
import { button, sentence, showDialog } from "./controls.js";
import { el } from "./dom.js";
import { download } from "./files.js";

/** @typedef {import("./session.js").Session} Session */

const USAGES = { needs: "Needs", may_use: "May use", cannot_use: "Cannot use", does_not_need: "Does not need" };

/** @param {number} chance */
function percent(chance) {
  return chance < 1e-5 ? "<0.001%" : chance.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
}

/** The figures by their names. @param {Api.Bench} [bench] */
export function benchFigures(bench) {
  const { difficulty, events, luck = null } = bench ?? {};
  return { Difficulty: difficulty?.toFixed(2), Events: events, "Won by luck": luck === null ? null : percent(luck) };
}

/** @param {Api.Bench} [bench] @returns {import("./board.js").Mark[]} */
export function momentMarks(bench) {
  return (bench?.keyMoments ?? []).map(({ cell, losing, choices }) => ({ cell, text: `${losing}/${choices}`, kind: "moment" }));
}

/** @param {Session} session */
async function simplify(session) {
  const { draft, subject } = session;
  session.say("Simplifying…");
  const answer = await post("simplify", subject);
  if ("error" in answer) return session.say(sentence(answer.error));
  if (draft !== session.draft || JSON.stringify(subject) !== JSON.stringify(session.subject))
    return session.say("The level changed meanwhile. Try again.");
  if (answer.rows) session.setGrid(answer.rows.map((row) => [...row]));
  const done = answer.rows ? "Simplified, with the same par. Undo takes it back." : "Nothing was taken out.";
  session.say(answer.isComplete ? done : `${done} The time ran out before everything was tried.`);
}

/** @param {Session} session @param {boolean} ofTrap */
async function showStoryboard(session, ofTrap) {
  try {
    const picture = await (await request("picture", { ...session.subject, png: false, analysis: ofTrap, steps: true })).blob();
    const src = URL.createObjectURL(picture);
    const name = `${session.draft.name.replace(/\.\w+$/, "")}-${session.draft.level + 1}-steps.svg`;
    const actions = el("div", { class: "row" }, button("Download", () => download(picture, name)), button("Close", () => dialog.close()));
    const dialog = showDialog("Storyboard", [actions, el("img", { class: "storyboard", src, alt: "A panel for each event" })]);
    dialog.addEventListener("close", () => URL.revokeObjectURL(src));
  } catch (error) {
    session.say(sentence(reason(error)));
  }
}

/** @param {Session} session */
export function benchPanel(session) {
  const mechanics = el("p", { id: "mechanics" });
  const simplifier = button("Simplify", () => simplify(session), { title: "Take out whatever the par does not depend on" });
  const steps = button("Storyboard", () => showStoryboard(session, false));
  const trap = button("Trap's storyboard", () => showStoryboard(session, true));
  const root = el("div", { class: "card stack" }, mechanics, el("div", { class: "row" }, simplifier, steps, trap));

  function render() {
    const { report, span, fresh } = session;
    if (!fresh) return;
    const clauses = Object.entries(USAGES).map(([usage, words]) => {
      const names = (report.bench?.mechanics ?? []).filter(([, own]) => own === usage).map(([name]) => name);
      return names.length > 0 && `${words} ${names.join(", ")}.`;
    });
    mechanics.textContent = clauses.filter(Boolean).join(" ");
    mechanics.hidden = !mechanics.textContent;
    steps.disabled = report.result?.status !== "solved";
    simplifier.disabled = steps.disabled || !span;
    trap.disabled = !report.result?.trapMoves;
  }
  return { root, render };
}
