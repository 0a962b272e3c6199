// The face of the B3-34: its keys, its angle switch and its seven-segment display.

import { el, svg } from "./dom.js";

/**
 * Row by row: a key's Latin name, its legend, what F makes of it, the keyboard's keys for it,
 * and the register that it names.
 * @type {[string, string, string, string[], string?][]}
 */
const KEYS = [
  ["F", "F", "", ["f"]], ["FWD", "ШГ→", "x<0", ["ArrowRight"]], ["BACK", "ШГ←", "x=0", ["ArrowLeft"]],
  ["RTN", "В/О", "x≥0", ["h"]], ["RUN", "С/П", "x≠0", [" "]],
  ["K", "К", "", ["k"]], ["RCL", "ИП", "L0", ["r"]], ["STO", "П", "L1", ["s"]],
  ["GTO", "БП", "L2", ["g"]], ["GSB", "ПП", "L3", ["p"]],
  ["7", "7", "sin", ["7"]], ["8", "8", "cos", ["8"]], ["9", "9", "tg", ["9"]],
  ["-", "−", "√", ["-"]], ["/", "÷", "1/x", ["/"]],
  ["4", "4", "arcsin", ["4"]], ["5", "5", "arccos", ["5"]], ["6", "6", "arctg", ["6"]],
  ["+", "+", "π", ["+"]], ["*", "×", "x²", ["*"]],
  ["1", "1", "eˣ", ["1"]], ["2", "2", "lg", ["2"]], ["3", "3", "ln", ["3"]],
  ["XY", "XY", "xʸ", ["x"]], ["ENT", "↑", "Вx", ["Enter"]],
  ["0", "0", "10ˣ", ["0"]], [".", ",", "↻", [".", ",", "a"], "A"], ["NEG", "/-/", "АВТ", ["n", "b"], "B"],
  ["EXP", "ВП", "ПРГ", ["e", "c"], "C"], ["CX", "Cx", "CF", ["Backspace", "Delete", "d"], "Д"],
];
const ANGLES = { RAD: "Р", GRD: "ГРД", DEG: "Г" };

/** The seven segments, clockwise from the top and then the middle. */
const SEGMENTS = ["M3 1h6", "M11 3v6", "M11 13v6", "M3 21h6", "M1 13v6", "M1 3v6", "M3 11h6"];
/** @type {Record<string, string | undefined>} */
const LIT = {
  0: "012345", 1: "12", 2: "01346", 3: "01236", 4: "1256", 5: "02356", 6: "023456", 7: "012",
  8: "0123456", 9: "012356", "-": "6", L: "345", C: "0345", Г: "045", E: "03456",
};

/**
 * The Latin name of the key that a key of the computer's keyboard stands for.
 * @param {string} typed
 */
export function keyFor(typed) {
  return KEYS.find(([, , , shortcuts]) => shortcuts.includes(typed.length === 1 ? typed.toLowerCase() : typed))?.[0];
}

/** @param {(name: string) => void} press */
export function keypad(press) {
  const angles = Object.entries(ANGLES).map(([name, legend]) =>
    el("button", { type: "button", "data-key": name, title: name, "aria-label": `${legend} (${name})`, onclick: () => press(name) }, legend));
  const keys = KEYS.map(([name, legend, shifted, [shortcut], register]) => {
    const label = name === legend ? name : `${legend} (${name})`;
    const title = `${name}; on the keyboard, ${shortcut.trim() || "Space"}`;
    return el("div", { class: "calc-key" },
      el("span", {}, shifted, register && el("b", {}, register)),
      el("button", { type: "button", "data-key": name, "aria-label": label, title, onclick: () => press(name) }, legend));
  });
  const node = el("div", { id: "keypad", role: "group", "aria-label": "Keys" },
    el("div", { class: "calc-switch" }, el("span", {}, "Электроника Б3-34"), angles), keys);
  const shifts = [...node.querySelectorAll("button")].filter(({ dataset }) => dataset.key === "F" || dataset.key === "K");
  return { node, angles, shifts };
}

/**
 * The twelve positions. A point belongs to the position before it.
 * @param {string} text
 */
export function segments(text) {
  const places = text.match(/[^.]\.?/g) ?? [];
  const digits = Array.from({ length: 12 }, (_, index) => {
    const [sign, point] = places[index] ?? " ";
    const lit = [...(LIT[sign] ?? "")].map((segment) => SEGMENTS[Number(segment)]).join("");
    return svg("g", { transform: `translate(${5 + index * 18} 4) skewX(-6)` },
      svg("path", { class: "unlit", d: SEGMENTS.join("") }),
      svg("path", { d: lit + (point ? "M14.5 22v.6" : "") }));
  });
  return svg("svg", { viewBox: "0 0 222 31", "aria-hidden": true }, digits);
}
