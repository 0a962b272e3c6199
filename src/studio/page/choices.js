// Drop-down lists and number fields, for a view's options.

import { el } from "./dom.js";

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
