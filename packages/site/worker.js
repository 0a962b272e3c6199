// Runs the service, one request at a time. The first message brings its compiled module.

import { answerRoute, initSync } from "./kletka_wasm.js";

const [BRIEF_SECONDS, GENERATING_SECONDS] = [3, 60];
/** In milliseconds. */
const BETWEEN_REPORTS = 200;

let [goOn, nextReport] = ["", 0];

/** A host's security policy may forbid every such address. */
const canBeStopped = !isRevoked(URL.createObjectURL(new Blob()));

/** No message is heard during a search, but it can be seen whether the page has revoked an address. @param {string} address */
function isRevoked(address) {
  const probe = new XMLHttpRequest();
  try {
    probe.open("GET", address, false);
    probe.send();
    return false;
  } catch {
    return true;
  }
}

/** The service calls this while it generates, and stops if it is true. @param {number} drafts @param {number} best */
function reportDrafts(drafts, best) {
  if (performance.now() < nextReport) return false;
  nextReport = performance.now() + BETWEEN_REPORTS;
  postMessage({ progress: JSON.stringify({ drafts, best }) });
  return canBeStopped && isRevoked(goOn);
}

Object.assign(globalThis, { reportDrafts });

addEventListener("message", ({ data }) => {
  if (data.module) return initSync(data);
  goOn = data.goOn;
  try {
    postMessage({ reply: answerRoute(data.route, data.body, goOn ? GENERATING_SECONDS : BRIEF_SECONDS) });
  } catch (error) {
    const isBroken = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const why = isBroken ? "The solver ran out of memory, or met a bug." : /** @type {Error} */ (error).message;
    postMessage({ error: why, isBroken });
  }
});
