// The `plybound` command, which the page must agree with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function runCommand(...words) {
  assert(process.env.PLYBOUND, "PLYBOUND must name the plybound command; embed/web/check sets it");
  return spawnSync(process.env.PLYBOUND, [...words.map(String), "--json"], { encoding: "utf8" });
}

export function askCommand(...words) {
  const run = runCommand(...words);
  assert.equal(run.status, 0, run.stderr ?? run.error);
  return JSON.parse(run.stdout);
}

/** The text of the proof file that `solve` writes. */
export function writeProof(...words) {
  const folder = mkdtempSync(join(tmpdir(), "plybound-web-"));
  try {
    askCommand("solve", ...words, "--proof", join(folder, "proof"));
    return readFileSync(join(folder, "proof"), "utf8");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
