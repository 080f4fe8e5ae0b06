import { isOpenSTBenchError } from "@openstbench/core";
import type { ModelCard, ModelCheck, ModelOptions } from "@openstbench/core/internal";
import { type Closable, loadModel, locateModel, type ModelDefinition } from "./definition.ts";
import { lazy } from "./lazy.ts";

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
      const network = lazy(() => loadModel(definition, options));
      try {
        return await knownAnswers({ id: model === "local" ? undefined : String(model), load: network.get }, options);
      } finally {
        await (await network.take())?.close();
      }
    },
  };
}
