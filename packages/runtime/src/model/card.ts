import { isOpenSTBenchError } from "@openstbench/core";
import type { ModelCard, ModelCheck, ModelOptions } from "@openstbench/core/internal";
import {
  type AnyModelDefinition,
  type Closable,
  checkedAddress,
  loadModel,
  locateModel,
  type ModelDefinition,
} from "./definition.ts";
import { isCommit } from "./hub-cache.ts";
import { lazy } from "./lazy.ts";
import { pinOf } from "./pins.ts";

/** Gives the checks for a model, or none. `id` is `undefined` for a user's own path; `load` loads the model once. */
export type KnownAnswers<Network> = (
  model: { readonly id: string | undefined; load(): Promise<Network> },
  options: ModelOptions,
) => Promise<ModelCheck[]>;

function pinFor(definition: AnyModelDefinition, { model }: ModelOptions = {}): string | undefined {
  if ((model ?? definition.defaultModel) === undefined) return undefined;
  const address = checkedAddress(definition, { model });
  if (address.kind === "path") return undefined;
  if (address.kind === "pinned") return `sha256:${address.files[0]!.sha256}`;
  if (address.revision === undefined) return pinOf(address.repository, definition.pins);
  return isCommit(address.revision) ? address.revision : undefined;
}

async function locateOnDisk(definition: AnyModelDefinition, options?: ModelOptions) {
  try {
    return await locateModel(definition, { ...options, offline: true });
  } catch (error) {
    if (isOpenSTBenchError(error) && error.code === "OPENSTBENCH_MODEL") return undefined;
    throw error;
  }
}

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
    isLocal: async (options) => (await locateOnDisk(definition, options)) !== undefined,
    revisions: async (options) => ({
      pinned: pinFor(definition, options),
      onDisk: (await locateOnDisk(definition, options))?.commit,
    }),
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
