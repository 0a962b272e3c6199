// A game with rules and drawing of its own. kletka is told each move, and gives the hints.

import { Session } from "../index.js";

const LEVEL = ["#######", "#     #", "# $ $ #", "#@. . #", "#######"].join("\n");
const WIDTH = LEVEL.indexOf("\n") + 1;
/** @type {Record<string, [string, number]>} */
const KEYS = { ArrowUp: ["U", -WIDTH], ArrowDown: ["D", WIDTH], ArrowLeft: ["L", -1], ArrowRight: ["R", 1] };

const session = await Session.open("sokoban", LEVEL, { timeout: 0.2 });
const history = [{ player: LEVEL.indexOf("@"), boxes: [...LEVEL.matchAll(/\$/g)].map(({ index }) => index) }];
const [board, status, hint, undo] = ["board", "status", "hint", "undo"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

function draw() {
  const { player, boxes } = history[history.length - 1];
  const symbols = Array.from(LEVEL.replace(/[@$]/g, " "), (ground, at) => (at === player ? "@" : boxes.includes(at) ? "$" : ground));
  board.textContent = symbols.join("");
  status.textContent = session.won ? "You win." : session.winnable() === false ? "You are stuck. Undo." : "";
}

addEventListener("keydown", ({ key }) => {
  if (!(key in KEYS) || !session.step(KEYS[key][0])) return;
  const [{ player, boxes }, offset] = [history[history.length - 1], KEYS[key][1]];
  history.push({ player: player + offset, boxes: boxes.map((box) => (box === player + offset ? box + offset : box)) });
  draw();
});

hint.addEventListener("click", () => {
  const move = session.hint();
  const key = Object.keys(KEYS).find((name) => KEYS[name][0] === move);
  status.textContent = key ? `Try ${key.replace("Arrow", "").toLowerCase()}.` : "There is no hint from here.";
});

undo.addEventListener("click", () => {
  if (session.undo()) history.pop();
  draw();
});

draw();
