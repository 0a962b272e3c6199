// The npm tarball, installed in a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { DIST } from "../static-host.js";

export const PROJECT = mkdtempSync(join(tmpdir(), "kletka-npm-"));
export const PACKAGE = join(PROJECT, "node_modules", "kletka");

const tarball = readdirSync(DIST).find((name) => name.endsWith(".tgz"));
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", "--prefix", PROJECT, join(DIST, tarball)]);
after(() => rmSync(PROJECT, { recursive: true }));
