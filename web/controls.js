// The controls that the views are made of.
import { el } from "./dom.js";

/** @param {string} label @param {() => unknown} onclick @param {import("./dom.js").Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * Turns a button off or on. One that is turned off hands the focus on, or the keyboard would lose its place.
 * @param {HTMLButtonElement} control @param {boolean} off @param {HTMLElement} heir
 */
export function disable(control, off, heir) {
  if (off && document.activeElement === control) heir.focus({ preventScroll: true });
  control.disabled = off;
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return el("label", { class: "field" }, label, control);
}

/** @param {string} label @param {HTMLInputElement} box */
export function check(label, box) {
  box.type = "checkbox";
  return el("label", { class: "check" }, box, label);
}

/**
 * @param {Record<string, string>} names Each value's name.
 * @param {string} [chosen]
 */
export function choice(names, chosen) {
  return el("select", {}, Object.entries(names).map(([value, name]) => el("option", { value, selected: value === chosen }, name)));
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function whole(value, min, max) {
  return el("input", { type: "number", value, min, max, required: true });
}

/**
 * Fills a menu, leaving it alone if nothing differs so that an open one stays open.
 * @param {HTMLSelectElement} select @param {string[][]} choices Values and labels. @param {string} value
 */
export function offer(select, choices, value) {
  const shown = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(shown) !== JSON.stringify(choices)) {
    select.replaceChildren(...choices.map(([value, label]) => el("option", { value }, label)));
  }
  select.value = value;
}

/** The advice that only suits a terminal, and what stands in its place. @type {[RegExp, string][]} */
const FLAGS = [
  [/,? or --[a-z-]+/g, ""],
  [/give --[a-z-]+ to set it for all, or /g, ""],
  [/`generate --from`/g, "Generate"],
  [/[;,] (for CSV, |or )?(raise|give) --[a-z-]+[^.;]*/g, ""],
];

/** Messages are written for a terminal, which has flags, and quotes with backticks. @param {string} words */
export function typeset(words) {
  return FLAGS.reduce((rest, [advice, other]) => rest.replace(advice, other), words).replace(/`(.+?)`/g, "“$1”");
}

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string} words */
export function sentence(words) {
  return typeset(capital(words)) + (/[.!?]$/.test(words) ? "" : ".");
}

/**
 * Asks a question, with a button for each answer and one to cancel.
 * @param {string} question @param {string[]} answers
 * @returns {Promise<string>} The answer, or "" for none.
 */
export function askWhich(question, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map((answer) => button(answer, () => dialog.close(answer)));
    const dialog = showDialog(question, [el("p", {}, question), buttons, button("Cancel", () => dialog.close())].flat());
    dialog.addEventListener("close", () => resolve(dialog.returnValue));
  });
}

/** A modal dialog, which is gone once it closes. @param {string} label @param {HTMLElement[]} parts */
export function showDialog(label, parts) {
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { class: "card", "aria-label": label, onclose: () => dialog.remove() }, el("div", { class: "stack" }, parts));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
