// Switches between the views, loading each on first use.
import { reason } from "./api.js";
import { el } from "./dom.js";

/** @type {Record<string, () => Promise<{mount(root: HTMLElement): void}>>} */
const modules = {
  levels: () => import("./levels.js"),
  spiral: () => import("./spiral.js"),
  battleship: () => import("./battleship.js"),
  calculator: () => import("./calculator.js"),
};
/** @type {Map<string, HTMLElement>} */
const views = new Map();
const buttons = document.querySelectorAll("nav button[data-view]");

/** @param {string} name */
function show(name) {
  if (!views.has(name)) {
    const root = el("section", { id: `view-${name}` });
    views.set(name, root);
    document.querySelector("main")?.append(root);
    modules[name]()
      .then((view) => view.mount(root))
      .catch((error) => root.append(el("p", { role: "alert" }, `This view did not load: ${reason(error)}`)));
  }
  for (const [other, root] of views) root.hidden = other !== name;
  for (const button of buttons)
    button.setAttribute("aria-current", String(button.getAttribute("data-view") === name));
}

/** Each view that is gone to is a step in the browser's history. @param {string} name */
function goTo(name) {
  if (name !== history.state?.view) history.pushState({ ...history.state, view: name }, "");
  show(name);
}

for (const button of buttons) button.addEventListener("click", () => goTo(button.getAttribute("data-view") ?? ""));
document.addEventListener("kletka:show", (event) => goTo(/** @type {CustomEvent<string>} */ (event).detail));
addEventListener("popstate", () => history.state?.view in modules && show(history.state.view));

const away = el("p", { id: "away", role: "alert", hidden: true }, "The studio does not answer. Start kletka again, and this page goes on.");
document.querySelector("main")?.before(away);
document.addEventListener("kletka:away", (event) => (away.hidden = !(/** @type {CustomEvent<boolean>} */ (event).detail)));

const lastView = history.state?.view in modules ? history.state.view : "levels";
history.replaceState({ ...history.state, view: lastView }, "");
// The Levels view is what follows a link in the address, so it is always loaded.
show("levels");
show(lastView);
