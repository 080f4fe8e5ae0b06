// A model that is only files, for the tests of downloads and of the cache.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ModelOptions } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";
import { type Closable, locateModel, type ModelDefinition } from "@openstbench/runtime/internal";
import { type HubBehaviour, mockHub } from "./mock-hub.ts";
import { formulaValues } from "./stand-ins.ts";

export const WEIGHTS = Buffer.from(formulaValues("weights", 50_000, 0, 1).buffer);
export const DIGEST = sha256(WEIGHTS);

export const TOY: ModelDefinition<{ config: string; weights: string[] }, Closable> = {
  role: "toy",
  label: "Toy",
  defaultModel: "acme/toy",
  aliases: { small: "acme/toy" },
  downloadBytes: WEIGHTS.length,
  licence: "CC-BY-NC-4.0",
  async locate(source) {
    const config = await source.file("config.json");
    await source.optional("extras.json");
    return { config, weights: await source.weights("model.safetensors", "model.bin", "model.bin.index.json") };
  },
  load: async () => ({ close: async () => {} }),
};

/** The twin has the toy's weights, so Python keeps one blob for both. */
export function toyHub(behaviour?: HubBehaviour) {
  const files = { "acme/toy/config.json": "{}", "acme/toy/model.bin": WEIGHTS };
  return mockHub({ ...files, "acme/twin/config.json": "{}", "acme/twin/model.bin": WEIGHTS }, behaviour);
}

export const repositoryIn = (home: string, ...parts: string[]) => join(home, "hub/models--acme--toy", ...parts);
export const weightsOf = async (options?: ModelOptions) => (await locateModel(TOY, options)).files.weights[0]!;
export const isWhole = async (options?: ModelOptions) => readFileSync(await weightsOf(options)).equals(WEIGHTS);

/** How many times a large file was asked for. */
export const largeDownloads = (requests: readonly { line: string }[]) =>
  requests.filter(({ line }) => line.startsWith("GET storage")).length;
