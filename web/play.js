// The Play mode. The server plays the orders; this keeps them and shows the result.
import { post } from "./api.js";
import { insetArt } from "./art.js";
import { button, capital, field, sentence } from "./controls.js";
import { el } from "./dom.js";

/** @type {Record<string, {name: string, sign: string, keys: string[]}>} */
export const MOVES = {
  U: { name: "Up", sign: "↑", keys: ["ArrowUp"] },
  L: { name: "Left", sign: "←", keys: ["ArrowLeft"] },
  R: { name: "Right", sign: "→", keys: ["ArrowRight"] },
  D: { name: "Down", sign: "↓", keys: ["ArrowDown"] },
  X: { name: "Action", sign: "Act", keys: ["x", " "] },
  W: { name: "Wait", sign: "Wait", keys: [".", " "] },
};

/** The orders that are not moves. */
const [TICK, UNDO, RESTART] = ["t", "z", "r"];

/** @param {Api.Position} position */
function hintOf({ hint, outlook, unsearchable, ownMoves }) {
  if (hint) return `Hint: ${MOVES[hint]?.name.toLowerCase() ?? new Map(ownMoves).get(hint)}.`;
  if (outlook === "won") return "No hint is needed.";
  if (unsearchable) return sentence(`No hint: ${unsearchable}`);
  return outlook === "unknown" ? "No hint was found in time." : "No move wins from here.";
}

/** @param {Api.Position} position */
function outlookOf({ outlook, cost, par, undos }) {
  const back = undos ? ` Undo ${undos} ${undos === 1 ? "move" : "moves"} to get out.` : "";
  if (outlook === "won") return cost === par ? `Won in ${cost}, on par!` : `Won in ${cost}.`;
  if (outlook === "unsolvable") return "This level has no solution.";
  if (outlook === "dead end") return `Dead end.${back}`;
  if (outlook === "lost") return `Lost.${back}`;
  return outlook === "winnable" ? "You can still win." : "Play on.";
}

export class Player {
  /** @param {import("./session.js").Session} session @param {import("./board.js").Board} board */
  constructor(session, board) {
    this.session = session;
    this.board = board;
    this.keys =
      "Move with the arrows or a swipe. On the board, Z undoes, R restarts, H hints and Space acts or waits.";
    /** @type {Api.Position | null} */
    this.position = null;
    /** Whether the last request had an error for its answer. */
    this.isRefused = false;
    this.played = "";
    this.scrubbedTo = "";
    this.queue = Promise.resolve();
    this.game = new AbortController();
    this.clock = 0;
    this.isTicking = false;
    /** @type {PointerEvent | null} */
    this.swipe = null;
    this.outlook = el("p", { id: "outlook" });
    this.score = el("p", { class: "remark" });
    this.words = el("p", { class: "words" });
    this.inset = el("div");
    this.pad = Object.entries(MOVES).map(([letter, { name, sign }]) =>
      button(sign, () => this.move(letter), { "aria-label": name, "data-move": letter }),
    );
    this.ownPad = el("div", { class: "row" });
    this.scrubber = el("input", { type: "range", min: 0, max: 0, value: 0, oninput: () => this.scrub() });
    this.root = el(
      "div",
      { class: "card stack" },
      el("div", { role: "status" }, this.outlook, this.score, this.words),
      el("div", { class: "pad" }, this.pad),
      this.ownPad,
      el(
        "div",
        { class: "row" },
        button("Take back", () => this.undo()),
        button("Restart", () => this.restart()),
        button("Hint", () => this.hint()),
      ),
      field("Step through the solution", this.scrubber),
      this.inset,
    );
  }

  get solution() {
    const { report, fresh } = this.session;
    return fresh && report.result?.status === "solved" ? (report.result.moves ?? "") : "";
  }

  /**
   * Queues a change to the orders, so that quick keys each build on the answer before.
   * @param {(orders: string) => string | null} change Gives null to do nothing.
   * @param {boolean} [wantsHint]
   */
  send(change, wantsHint = false) {
    const { signal } = this.game;
    const { subject } = this.session;
    this.queue = this.queue.then(async () => {
      const orders = signal.aborted ? null : change(this.position?.orders ?? "");
      if (orders === null) return;
      if (wantsHint) this.words.textContent = "Looking for a hint…";
      const answer = await post("play", { ...subject, orders, patient: wantsHint }, signal);
      if (!signal.aborted) this.show(answer, wantsHint);
    });
  }

  /** @param {string} letter */
  move(letter) {
    this.send((orders) =>
      this.position?.keys.includes(letter) && this.position.outlook !== "won" ? orders + letter : null,
    );
  }

  undo() {
    this.send((orders) => orders + UNDO);
  }

  restart() {
    // Orders that cannot be replayed cannot lead to a checkpoint either.
    this.send((orders) => (this.isRefused ? "" : orders + RESTART));
  }

  hint() {
    this.send((orders) => orders, true);
  }

  scrub() {
    const wanted = this.solution.slice(0, this.scrubber.valueAsNumber);
    this.scrubbedTo = wanted;
    this.send(() => (this.scrubbedTo === wanted ? wanted : null));
  }

  /** @param {Api.Position | Api.Refusal} position @param {boolean} wantsHint */
  show(position, wantsHint) {
    this.isRefused = "error" in position;
    if ("error" in position) {
      if (!this.position && this.board.width > 0) this.board.fade();
      else if (!this.position) this.board.clear("This level cannot be played yet.");
      this.outlook.textContent = "Cannot play";
      this.score.textContent = "";
      this.words.textContent = sentence(position.error);
      return;
    }
    const { scene, cost, par, orders, illegal, messages, keys, tick, outlook, hint, ownMoves } = position;
    this.board.draw({ ...scene, routes: [] }, { before: this.position?.scene.pieces });
    if (!this.position) {
      const own = ownMoves.map(([letter, name]) =>
        button(capital(name), () => this.move(letter), { "data-move": letter, title: `Key: ${letter}` }),
      );
      this.ownPad.replaceChildren(...own);
    }
    this.position = position;
    this.outlook.textContent = outlookOf(position);
    this.outlook.dataset.outlook = outlook;
    this.score.textContent = `Score ${cost}${par === null ? "" : ` · par ${par}`}`;
    const words = [...messages, illegal && sentence(illegal), wantsHint && hintOf(position)];
    this.words.textContent = words.filter(Boolean).join("\n");
    this.inset.replaceChildren(...(scene.inset ? [insetArt(scene.inset)] : []));
    for (const key of [...this.pad, ...this.ownPad.querySelectorAll("button")]) {
      key.hidden = !keys.includes(key.dataset.move ?? "");
      key.classList.toggle("primary", wantsHint && key.dataset.move === hint);
    }
    if (document.activeElement !== this.scrubber && this.solution.startsWith(orders))
      this.scrubber.valueAsNumber = orders.length;
    if (tick && !this.clock) this.clock = setInterval(() => this.tick(), tick * 1000);
  }

  /** A real-time game's clock runs while its board can be seen and nothing is being typed. It skips a beat if the last is not over. */
  tick() {
    const isAway = document.hidden || !this.board.root.checkVisibility() || document.activeElement?.matches("input, textarea");
    if (isAway || this.isTicking || this.isRefused || this.position?.outlook === "won") return;
    this.isTicking = true;
    this.send((orders) => orders + TICK);
    this.queue = this.queue.then(() => void (this.isTicking = false));
  }

  /** @param {string} key @returns {boolean} Whether the key meant something. */
  onKey(key) {
    const plain = key.length === 1 ? key.toLowerCase() : key;
    const letters = Object.keys(MOVES).filter((letter) => MOVES[letter].keys.includes(plain));
    const own = this.position?.ownMoves.find(([letter]) => letter.toLowerCase() === plain);
    if (letters.length > 0)
      this.move(letters.find((letter) => this.position?.keys.includes(letter)) ?? letters[0]);
    // A capital always plays the puzzle's own move, even one whose small letter undoes or hints.
    else if (own && !["z", "h"].includes(key)) this.move(own[0]);
    else if (["z", "u", "Backspace"].includes(plain)) this.undo();
    else if (plain === "r") this.restart();
    else if (plain === "h") this.hint();
    else return false;
    return true;
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    if (event.type === "pointerdown") this.swipe = event;
    if (event.type !== "pointerup" || !this.swipe) return;
    const [dx, dy] = [event.clientX - this.swipe.clientX, event.clientY - this.swipe.clientY];
    this.swipe = null;
    if (Math.hypot(dx, dy) < 24) return;
    if (Math.abs(dx) > Math.abs(dy)) this.move(dx > 0 ? "R" : "L");
    else this.move(dy > 0 ? "D" : "U");
  }

  leave() {
    this.game.abort();
    clearInterval(this.clock);
    this.clock = 0;
    this.played = "";
  }

  render() {
    this.scrubber.max = String(this.solution.length);
    this.scrubber.disabled = !this.solution;
    const subject = JSON.stringify(this.session.subject);
    if (subject === this.played) return;
    this.leave();
    this.played = subject;
    this.game = new AbortController();
    this.position = null;
    this.outlook.textContent = "…";
    this.restart();
  }
}
