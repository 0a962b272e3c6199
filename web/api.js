// Requests to the service.

import { typeset } from "./controls.js";
import { send } from "./transport.js";

/** @typedef {keyof Api.Routes} Route */

/** What must not be done later by itself, when no one expects it any more. */
const ONCE = new Set(["start", "save", "picture", "generate", "stop", "arrange", "simplify"]);
/** In milliseconds. */
const BETWEEN_TRIES = 700;

/**
 * A patient request is made again until the server is back. The document hears "kletka:away" with each try.
 * @param {Route} route @param {string} body @param {AbortSignal} [signal]
 */
async function answered(route, body, signal) {
  const isPatient = !ONCE.has(route);
  for (;;) {
    const response = await send(route, body, signal).catch(() => null);
    if (!signal?.aborted && (response || isPatient))
      document.dispatchEvent(new CustomEvent("kletka:away", { detail: !response }));
    if (response) return response;
    if (!isPatient || signal?.aborted) throw new Error("The studio does not answer. Is kletka still running?");
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_TRIES));
  }
}

/**
 * The response to `POST /api/<route>`. Throws on network and HTTP errors.
 * @template {Route} R
 * @param {R} route @param {Api.Routes[R]["request"]} body @param {AbortSignal} [signal]
 */
export async function request(route, body, signal) {
  const response = await answered(route, JSON.stringify(body), signal);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The studio refused the request (HTTP ${response.status}).`);
}

/**
 * The parsed reply, or why there is none.
 * @template {Route} R
 * @param {R} route @param {Api.Routes[R]["request"]} body @param {AbortSignal} [signal]
 * @returns {Promise<Api.Routes[R]["reply"] | Api.Refusal>}
 */
export function post(route, body, signal) {
  return request(route, body, signal)
    .then((response) => response.json())
    .catch((error) => ({ error: reason(error) }));
}

/**
 * As `post`, but it throws a refusal.
 * @template {Route} R
 * @param {R} route @param {Api.Routes[R]["request"]} body @param {AbortSignal} [signal]
 * @returns {Promise<Api.Routes[R]["reply"]>}
 */
export async function demand(route, body, signal) {
  const answer = await (await request(route, body, signal)).json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * Each line of the answer to an order for levels, parsed as it arrives.
 * @param {Api.GenerateRequest} order @param {AbortSignal} signal
 * @returns {AsyncGenerator<Api.GenerateLine>}
 */
export async function* generate(order, signal) {
  const response = await request("generate", order, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read();
    const lines = (unfinished + (done ? "\n" : value)).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) yield JSON.parse(line);
    if (done) return;
  }
}

/** @param {unknown} error */
export function reason(error) {
  return typeset(error instanceof Error ? error.message : String(error));
}
