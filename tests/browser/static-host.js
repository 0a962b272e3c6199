// A plain host of files, which sends no special header and keeps them in a sub-folder.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
export const SITE = join(DIST, "site");

const PLACE = "/some/folder/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function serveFolder(t, folder) {
  const host = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const bytes = path.startsWith(PLACE) && (await readFile(join(folder, path.slice(PLACE.length))).catch(() => null));
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(bytes || "");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const stop = () => host.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${host.address().port}${PLACE}`, stop };
}
