// How a request reaches the service: here, the kletka process that serves this page.
// The static site has another file of this name, which runs the service in workers.

/** @param {string} route @param {string} body @param {AbortSignal} [signal] */
export function send(route, body, signal) {
  return fetch(`/api/${route}`, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
}
