import type { WorkContext } from "@openstbench/core";
import { type ModelOptions, Pool, takingTurns } from "@openstbench/core/internal";
import { type Closable, checkModelOptions, loadLocated, locateModel, type ModelDefinition } from "./definition.ts";
import { stampOf } from "./digest.ts";
import { lazy } from "./lazy.ts";

/** Calls run one at a time, so that overlapping calls need no more working memory than one. */
type Loaded = { readonly inTurn: ReturnType<typeof takingTurns>; network?: Closable };

const loadedModels = new Pool<Loaded>(async ({ network }) => network?.close());

/** One user's hold on a model of this process's pool. The first `use` takes the lease, and `close` gives it back. */
export function leasedModel<Files, Network extends Closable>(
  definition: ModelDefinition<Files, Network>,
  { offline, ...options }: ModelOptions & { readonly offline?: boolean },
) {
  checkModelOptions(definition, options);
  const { model = definition.defaultModel, device = "cpu", precision = "float32", threads } = options;
  const key = definition.ownOptions && JSON.stringify([definition.role, model, device, precision, threads]);
  // Only these two are copied, since any other member of a caller's context would be refused as an unknown option.
  function optionsWith({ signal = options.signal, onProgress = options.onProgress }: WorkContext): ModelOptions {
    return { ...options, signal, onProgress };
  }
  const located = lazy((context) => locateModel(definition, { ...optionsWith(context), offline }));
  const hold = lazy(async (context) => {
    const model = await located.get(context);
    const stamps = await Promise.all(model.paths.map(stampOf));
    return { model, lease: loadedModels.lease(key ? key + stamps.join() : {}, () => ({ inTurn: takingTurns() })) };
  });
  const inOwnTurn = takingTurns();

  async function use<Value>(context: WorkContext, work: (network: Network) => Promise<Value>): Promise<Value> {
    const { model, lease } = await hold.get(context);
    const loaded = lease.held;
    await lease.ready;
    return loaded.inTurn(async () => {
      loaded.network ??= await loadLocated(definition, model, optionsWith(context));
      return work(loaded.network as Network);
    }, context.signal);
  }

  return {
    /** The same for all who would share the model: its `costly.model`. */
    key,
    locate: located.get,
    use: <Value>(context: WorkContext, work: (network: Network) => Promise<Value>) =>
      inOwnTurn(() => use(context, work), context.signal),
    /** Waits for the uses that were asked for before it. */
    close: (): Promise<void> =>
      inOwnTurn(async () => {
        void located.take(); // Not awaited, since a signature may have started a long download.
        await (await hold.take())?.lease.release();
      }),
  };
}
