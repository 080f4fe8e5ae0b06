import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";

type Batch = { readonly pid: number; readonly folder: string; readonly texts: readonly string[] };

/** A new model for the plugin of the same name, with the settings that choose it and the means to watch it. */
export function weightedLength() {
  const folder = folderWith({ weight: "1", log: "" });
  const plugin = fileURLToPath(new URL("weighted-length.js", import.meta.url));
  const batches = (): Batch[] =>
    readFileSync(join(folder, "log"), "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return {
    folder,
    options: { plugins: [plugin], models: { length: folder }, metrics: ["length"], cache: false },
    flags: ["--plugin", plugin, "--model", `length=${folder}`, "--metrics", "length"],
    batches,
    pids: () => [...new Set(batches().map(({ pid }) => pid))],
    /** Settles once the model is stuck on the text `hold`. */
    untilHeld: () => vi.waitUntil(() => batches().some(({ texts }) => texts.includes("hold")), 60_000),
    letGo: () => writeFileSync(join(folder, "go"), ""),
  };
}
