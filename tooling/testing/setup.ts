import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: 2026 });

// A test must neither read nor fill the user's own cache of statistics.
const cache = mkdtempSync(join(tmpdir(), "openstbench-cache-"));
process.env.OPENSTBENCH_CACHE = cache;
afterAll(() => rmSync(cache, { recursive: true, force: true }));
