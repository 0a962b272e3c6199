// How a request reaches the service on the static site: through workers that run it as WebAssembly.
// A search cannot be interrupted without special headers, so one that no one waits for loses its worker.

/** A worker that is nearly done is worth more than a new one. In milliseconds. */
const GRACE = 60;
const MOST_IDLE = 3;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idle = [];
/** @type {Worker[]} These keep the positions of the games in play. */
const idlePlayers = [];
/** @type {Map<number, string>} For each search for levels, an address that is revoked to stop it. */
const jobs = new Map();
let lastJob = 0;

navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(() => {});

async function compile() {
  const response = await fetch(new URL("kletka_wasm_bg.wasm", import.meta.url));
  // Not every host gives the type that compiling from a stream demands.
  return WebAssembly.compile(await response.arrayBuffer());
}

async function newWorker() {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = undefined;
    throw error;
  });
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ module });
  return worker;
}

/**
 * @param {{route: string, body: string, goOn?: string}} request
 * @param {AbortSignal} [signal] @param {(line: string) => void} [onProgress]
 * @returns {Promise<{reply?: string, error?: string}>}
 */
async function ask(request, signal, onProgress) {
  const pool = request.route === "play" ? idlePlayers : idle;
  const worker = pool.pop() ?? (await newWorker());
  return new Promise((resolve, reject) => {
    let timer = 0;
    const abandon = () => {
      timer = setTimeout(() => worker.terminate(), GRACE);
      reject(signal?.reason);
    };
    /** @param {{reply?: string, error?: string, isBroken?: boolean}} outcome */
    const end = (outcome) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abandon);
      if (outcome.isBroken || pool.length >= MOST_IDLE) worker.terminate();
      else pool.push(worker);
      resolve(outcome);
    };
    worker.onmessage = ({ data }) => (data.progress ? onProgress?.(data.progress) : end(data));
    worker.onerror = () => end({ error: "The solver did not load. Reload the page.", isBroken: true });
    worker.postMessage(request);
    if (signal?.aborted) abandon();
    else signal?.addEventListener("abort", abandon);
  });
}

/** @param {number} job */
function stop(job) {
  URL.revokeObjectURL(jobs.get(job) ?? "");
  jobs.delete(job);
}

/** The job's number, its progress and its result, a line each. @param {string} body @param {AbortSignal} [signal] */
function findLevels(body, signal) {
  const [job, goOn] = [++lastJob, URL.createObjectURL(new Blob())];
  jobs.set(job, goOn);
  const lines = new ReadableStream({
    async start(stream) {
      const write = (/** @type {string} */ line) => signal?.aborted || stream.enqueue(`${line}\n`);
      write(JSON.stringify({ job }));
      const { reply, error } = await ask({ route: "generate", body, goOn }, signal, write).finally(() => stop(job));
      write(reply ?? JSON.stringify({ error }));
      stream.close();
    },
  });
  return new Response(lines.pipeThrough(new TextEncoderStream()));
}

/** At twice its size, as the program draws it, unless that is too much for a canvas. @param {Blob} svg */
async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, Math.sqrt(16e6 / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {string} route @param {string} body @param {AbortSignal} [signal] */
export async function send(route, body, signal) {
  if (route === "generate") return findLevels(body, signal);
  if (route === "stop") {
    stop(JSON.parse(body).job);
    return Response.json({});
  }
  const { reply = "", error } = await ask({ route, body }, signal);
  if (error) return Response.json({ error }, { status: 422 });
  if (route !== "picture") return new Response(reply);
  const svg = new Blob([reply], { type: "image/svg+xml" });
  return new Response(JSON.parse(body).png ? await asPng(svg) : svg);
}
