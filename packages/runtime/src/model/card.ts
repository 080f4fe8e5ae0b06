import { isOpenSTBenchError } from "@openstbench/core";
import type { ModelOptions } from "../options.ts";
import { type Closable, loadModel, locateModel, type ModelDefinition } from "./definition.ts";

/** A published answer beside what the user's copy of the model gave. */
export type ModelCheck = {
  readonly name: string;
  readonly expected: number | string;
  readonly got: number | string;
  readonly passed: boolean;
};

/** What `openstbench models` and `openstbench metrics` know of a model role. */
export interface ModelCard {
  readonly role: string;
  readonly label: string;
  /** `undefined` where the publisher offers no download that a program can follow. */
  readonly defaultModel: string | undefined;
  /** Of the default model. */
  readonly downloadBytes: number;
  /** Of the default model's weights. */
  readonly licence: string;
  /** Whether all its files are on disk. Never uses the network. */
  isLocal(options?: ModelOptions): Promise<boolean>;
  /** Downloads what is missing. */
  pull(options?: ModelOptions): Promise<void>;
  /** Scores the published known answers. The list is empty where none is published for this model. */
  verify(options?: ModelOptions): Promise<ModelCheck[]>;
}

/** Gives the checks for a model, or none. `id` is `undefined` for a user's own path; `load` loads the model once. */
export type KnownAnswers<Network> = (
  model: { readonly id: string | undefined; load(): Promise<Network> },
  options: ModelOptions,
) => Promise<ModelCheck[]>;

export function modelCard<Files, Network extends Closable>(
  definition: ModelDefinition<Files, Network>,
  knownAnswers?: KnownAnswers<Network>,
): ModelCard {
  const { role, label, defaultModel, downloadBytes, licence } = definition;
  return {
    role,
    label,
    defaultModel,
    downloadBytes,
    licence,
    async isLocal(options) {
      try {
        await locateModel(definition, { ...options, offline: true });
        return true;
      } catch (error) {
        if (isOpenSTBenchError(error) && error.code === "OPENSTBENCH_MODEL") return false;
        throw error;
      }
    },
    async pull(options) {
      await locateModel(definition, options);
    },
    async verify(options = {}) {
      if (knownAnswers === undefined) return [];
      const { model } = await (await locateModel(definition, options)).identify(options);
      let network: Network | undefined;
      const load = async () => {
        network ??= await loadModel(definition, options);
        return network;
      };
      try {
        return await knownAnswers({ id: model === "local" ? undefined : String(model), load }, options);
      } finally {
        await network?.close();
      }
    },
  };
}
