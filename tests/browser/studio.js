// Starts a studio of its own for one test, on a free port and a scratch file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const KLETKA = process.env.KLETKA ?? fileURLToPath(new URL("../../target/debug/kletka", import.meta.url));

/** How long one condition may take. The default allows for a debug build on a slow machine. */
export const PATIENCE = Number(process.env.PATIENCE_MS ?? 120_000);

/** The example that registers a puzzle of its own, and no other. */
export const GATES = fileURLToPath(new URL("../../target/debug/examples/gates", import.meta.url));

/** A pack whose first level has par 1, or par 2 with sand at 3,1. */
export const PACK = `; Corridor
; A comment above the grid
#######
#@   o#
#######

; Room
########
#@     #
#      #
#      #
#      #
#      #
#     o#
########
`;

export const SANDY_PACK = PACK.replace("#@   o#", "#@ . o#");

/**
 * With `contents`, the studio is given a FILE that holds them. `launcher` is a command to run it
 * through. `url` is its first line of output. After `stop`, `startAgain` takes the same port for another file.
 */
export async function startStudio(t, contents, launcher = [], binary = KLETKA, port = "0") {
  const folder = await mkdtemp(join(tmpdir(), "kletka-studio-"));
  const file = join(folder, "pack.txt");
  const [program, ...args] = [...launcher, binary, "studio", "--port", port, "--no-open"];
  if (contents !== undefined) {
    await writeFile(file, contents);
    args.push(file);
  }
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  t.after(async () => {
    await stop();
    await rm(folder, { recursive: true, force: true });
  });
  for await (const url of createInterface(child.stdout)) {
    const startAgain = (others) => startStudio(t, others, launcher, binary, new URL(url).port);
    return { url, file, folder, stop, startAgain };
  }
  throw new Error("the studio ended without printing its URL");
}
