// The Calculator view. It keeps what was pressed since switching on, and the library replays it.

import { demand, reason } from "./api.js";
import { button, choice, field } from "./controls.js";
import { el } from "./dom.js";
import { keyFor, keypad, segments } from "./keypad.js";
import { recall, remember } from "./tab-memory.js";

/** @typedef {Api.CalculatorProgram} Program */
/** @typedef {string | {load: string} | {program: Program} | {back: Api.CalculatorRequest}} Wish A key, a listing, a fresh start, or an undo. */

/** @type {Record<string, {steps: number, pause: number}>} */
const PACES = { full: { steps: 2000, pause: 100 }, brisk: { steps: 1, pause: 30 }, period: { steps: 1, pause: 333 } };

const INSTRUCTIONS = [
  ["1 2 3 В/О С/П", "Type a seed, a whole number up to a million. The calculator hides its ships and shows 0, and part B of the program is keyed in for you."],
  ["С/П", "It shoots, by showing a cell: 39, from the seed 123. To shoot first yourself, press В/О С/П instead."],
  ["ИП Д С/П", "Tell it that it hit (Д is the Cx key). It shoots again, or shows 1.01 88 when it has won."],
  ["7 9 С/П", "If it missed, shoot at a cell. 101 is a hit, so shoot again; 0 is a miss, so press С/П for its shot."],
];

/** Whether a program runs, and may take more steps. @param {Api.CalculatorReply | null} machine */
function isMovable(machine) {
  return Boolean(machine?.running && machine.stepsLeft > 0);
}

function instructions() {
  return el("section", { class: "card calc-game", hidden: true },
    el("h2", {}, "«Морской бой», October 1986"),
    el("p", {}, "On paper, hide eight ships of one cell on a 10×10 board. A cell is its row and then its column, 00 to 99. Count your own hits: eight win."),
    el("dl", {}, INSTRUCTIONS.flatMap(([keys, text]) =>
      [el("dt", {}, keys.split(" ").map((key) => el("kbd", {}, key))), el("dd", {}, text)])));
}

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {Api.CalculatorRequest} */
  let { program, history } = recall("calculator") ?? { program: { listing: "" }, history: [] };
  /** @type {Api.CalculatorReply | null} */
  let machine = null;
  /** What has been asked for and not yet sent. @type {Wish[]} */
  const waiting = [];
  /** @type {Api.CalculatorRequest[]} The machine before each time that it was loaded or switched off. */
  const before = [];
  let isSending = false;
  let timer = 0;

  const keys = keypad(ask);
  const glow = el("div");
  const reading = el("span", { class: "calc-reading" });
  const display = el("div", { id: "display", role: "status", "aria-label": "Display" }, glow, reading);
  const mode = el("p", { class: "aside" });
  const fault = el("p", { class: "calc-fault", role: "alert" });
  const memory = el("dl", { class: "calc-memory" });
  const registers = el("details", { class: "card", open: program !== "game" }, el("summary", {}, "Stack and registers"), memory);
  const listing = el("ol", { class: "calc-listing", tabindex: 0, "aria-label": "Program memory" });
  const pace = choice({ full: "Full speed", brisk: "Slow enough to follow", period: "As in 1986" });
  /** @type {HTMLTextAreaElement} */
  const source = el("textarea", {
    rows: 3,
    required: true,
    spellcheck: "false",
    placeholder: "For example: 00.Fx² 01.С/П 02.БП 03.00",
    oninput: () => remember("listing", source.value),
  }, recall("listing"));
  const game = instructions();
  /** How many deeds there were just after the last of those. */
  let deedsAtLoad = 0;
  const undo = button("Undo the load", undoLoad, { disabled: true });
  const body = el("section", { class: "calc-body", tabindex: 0, "aria-label": "Calculator; type to press its keys" }, display, keys.node);
  /**
   * @param {string} name
   * @param {() => Program} chosen
   */
  const loader = (name, chosen, look = "button") => button(name, () => ask({ program: chosen() }), { class: look });

  root.append(el("div", { class: "calc" },
    el("div", { class: "row calc-bar" },
      loader("Load the 1986 game", () => "game", "button primary"),
      loader("Switch off and on", () => ({ listing: "" })),
      undo, field("Speed", pace)),
    el("div", { class: "calc-desk" }, body,
      el("p", { class: "aside" }, "You can type too: digits and signs, Enter for ↑, Space for С/П, Backspace for Cx. Each key's tooltip names its letter.")),
    el("div", { class: "calc-papers" }, game,
      el("section", { class: "card" }, el("h2", {}, "Program"), mode, listing,
        field("A listing to load, as printed or in hex", source),
        el("div", { class: "row" }, button("Load the listing", loadListing)), fault),
      registers)));
  document.addEventListener("keydown", type);
  // After a click, Enter and Space belong to the calculator. Someone who tabbed to a button keeps it.
  root.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target === document.activeElement && target instanceof HTMLButtonElement)
      body.focus({ preventScroll: true });
  });
  work();

  function undoLoad() {
    const back = before.at(-1);
    const isSure = () => history.length <= deedsAtLoad || confirm("Take back all that has been keyed in since the load too?");
    if (back && isSure()) ask({ back });
  }

  function loadListing() {
    if (source.reportValidity()) ask({ load: source.value });
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    const { target, key } = event;
    const name = keyFor(key);
    if (!name || !body.offsetParent || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const activates = target.matches("button") && (key === " " || key === "Enter");
    if (activates || target.matches("textarea, select")) return;
    event.preventDefault();
    // From here on, Enter and Space belong to the calculator and not to the last button used.
    body.focus({ preventScroll: true });
    ask(name);
  }

  /** @param {Wish} wish */
  function ask(wish) {
    waiting.push(wish);
    work();
  }

  /** Sends one thing at a time, so that a short program ends before the next key is pressed. */
  async function work() {
    if (isSending) return;
    isSending = true;
    clearTimeout(timer);
    keys.node.setAttribute("aria-busy", "true");
    let [goesOn, wasWish] = [false, false];
    try {
      do {
        wasWish = waiting.length > 0;
        await send(waiting.shift());
      } while (waiting.length > 0);
      goesOn = isMovable(machine);
    } catch (error) {
      waiting.length = 0;
      // A listing that is refused leaves a program running.
      goesOn = isMovable(machine) && wasWish;
      if (machine) draw(machine, !goesOn);
      fault.textContent = reason(error);
      fault.scrollIntoView({ block: "nearest" });
    }
    isSending = false;
    keys.node.setAttribute("aria-busy", String(goesOn));
    if (goesOn) timer = window.setTimeout(work, PACES[pace.value].pause);
  }

  function isGame() {
    return program === "game" && history.every((deed) => typeof deed !== "object");
  }

  /** @param {Wish} [wish] @returns {Api.CalculatorRequest} */
  function after(wish) {
    if (typeof wish !== "object" || "load" in wish) return { program, history: wish ? [...history, wish] : [...history] };
    // The angle switch is a slider, which stays where it is when the power goes.
    return "back" in wish ? structuredClone(wish.back) : { ...wish, history: machine ? [machine.angle] : [] };
  }

  /** @param {Wish} [wish] With none, the program runs on. */
  async function send(wish) {
    const isLoad = typeof wish === "object";
    const next = after(wish);
    const deeds = next.history;
    const earlier = typeof deeds.at(-1) === "number" ? Number(deeds.pop()) : 0;
    deeds.push(earlier + PACES[pace.value].steps);
    const answer = await demand("calculator", next);
    if (isLoad && "back" in wish) before.pop();
    else if (isLoad) before.push({ program, history });
    if (isLoad) deedsAtLoad = "back" in wish ? 0 : deeds.length;
    undo.disabled = before.length === 0;
    ({ program, history } = next);
    remember("calculator", next);
    // The registers would give the game's ships away.
    if (isLoad) registers.open = !isGame();
    machine = answer;
    draw(answer);
  }

  /** @param {Api.CalculatorReply} state @param {boolean} [isStalled] Whether the last request failed. */
  function draw(state, isStalled = false) {
    glow.replaceChildren(segments(state.display));
    const isMoving = isMovable(state) && !isStalled;
    display.classList.toggle("running", isMoving);
    display.setAttribute("aria-busy", String(isMoving));
    reading.textContent = state.display;
    game.hidden = !isGame();
    for (const key of keys.shifts) key.setAttribute("aria-pressed", String(key.dataset.key === state.shift));
    for (const angle of keys.angles) angle.setAttribute("aria-pressed", String(angle.dataset.key === state.angle));
    const spent = state.stepsLeft === 0 ? [`The limit of ${state.steps.toLocaleString("en")} steps is reached. Switch off and on to go on.`] : [];
    fault.textContent = [...state.warnings, ...spent].join("\n");

    const address = (/** @type {number} */ cell) => String(cell).padStart(2, "0");
    const doing = state.running ? (isMoving ? "Running" : "Paused") : state.programming ? "Recording keys" : "Stopped";
    const part = !isGame() ? "" : state.dealing ? " Part A, which deals, is loaded." : " Part B, which plays, is loaded.";
    mode.textContent = `${doing} at ${address(state.counter)}.${state.shift ? ` ${state.shift} is pressed.` : ""}${part}`;
    const used = state.codes.reduce((last, code, cell) => (code === "00" ? last : cell), 0);
    const shown = state.mnemonics.slice(0, Math.max(used + 2, state.counter + 1, 10));
    listing.replaceChildren(...shown.map((mnemonic, cell) =>
      el("li", { "aria-current": cell === state.counter ? "step" : null, title: `Code ${state.codes[cell]}` },
        el("span", {}, address(cell)), " ", mnemonic)));

    const cells = [
      ...state.stack.map((number, level) => ["XYZT"[level], number]),
      ["X1", state.lastX],
      ...state.registers.map((number, index) => [`R${index.toString(16).toUpperCase()}`, number]),
    ];
    memory.replaceChildren(...cells.map(([name, number]) => el("div", {}, el("dt", {}, name), el("dd", {}, number))));
  }
}
