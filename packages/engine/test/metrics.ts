import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Description,
  type JsonObject,
  type Metric,
  meanOf,
  measureEach,
  type Sample,
  type System,
} from "@openstbench/core";
import { folderWith } from "../../../tooling/testing/folders.ts";

/** The mean of the numbers that the outputs spell, so that a test states each sample's score outright. */
export function numberMetric(
  overrides: Partial<Metric<number>> = {},
  field: "hypothesis" | "asrText" = "hypothesis",
): Metric<number> {
  const identity = { id: "number", needs: [field] };
  return {
    ...identity,
    label: "Number",
    dimension: "translation",
    better: "higher",
    reads: identity.needs,
    signature: async () => "number|rev:1",
    measure: (samples) => measureEach(identity, samples, (sample) => ({ stats: Number(sample[field]) })),
    ...meanOf((value: number) => value),
    missing: () => 0,
    ...overrides,
  };
}

export const systemOf = (
  name: string,
  outputs: readonly unknown[],
  more: (index: number) => Partial<Sample> = () => ({}),
): System => ({
  name,
  samples: outputs.map((output, index) => ({ id: String(index), hypothesis: output?.toString(), ...more(index) })),
});

/** Descriptions of the stand-ins in `model.js`, a cache of their own, and what they have measured since last asked. */
export function loggedModels() {
  const folder = folderWith();
  const log = join(folder, "log");
  const describe = (name: string, options?: JsonObject): Description => ({
    module: new URL("model.js", import.meta.url).href,
    export: name,
    options: { log, ...options },
  });
  let seen = 0;
  function work() {
    const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(seen, -1) : [];
    seen += lines.length;
    return {
      texts: lines.map((line) => line.replace(/^\d+ /, "")),
      pids: lines.map((line) => Number.parseInt(line, 10)),
    };
  }
  return { describe, work, cache: join(folder, "cache") };
}
