import {
  type AudioInput,
  formatSignature,
  type Measurement,
  type Outcome,
  type Sample,
  type SampleField,
  type SignatureFields,
  type WorkContext,
} from "@openstbench/core";
import { disposable, type ModelSettings } from "@openstbench/core/internal";
import { type Closable, checkedAddress, type ModelDefinition } from "./definition.ts";
import { leasedModel } from "./leased.ts";

/** What is particular to one use of a model. */
export interface ModelMeasurement<Files, Network, Stats, Clip = AudioInput> {
  readonly id: string;
  readonly needs: readonly SampleField[];
  /** Default: `needs`. */
  readonly reads?: readonly SampleField[];
  readonly batchSize: number;
  readonly pass?: string;
  /** Raised only when numbers move. */
  readonly revision: number;
  /** The signature's fields beside those that identify the model. */
  readonly fields?: SignatureFields | ((files: Files) => SignatureFields | Promise<SignatureFields>);
  /** Further checks that need no download. */
  check?(): void | Promise<void>;
  measure(network: Network, samples: readonly Sample<Clip>[], context: WorkContext): Promise<Outcome<Stats>[]>;
}

type CostlyMeasurement<Stats, Clip> = Required<Omit<Measurement<Stats, Clip>, "pass" | "prefers">> &
  Pick<Measurement<Stats>, "pass">;

/** A costly measurement whose model is fetched by `signature`, leased by `measure` and released by `close`. */
export function modelMeasurement<Files, Network extends Closable, Stats, Clip = AudioInput>(
  definition: ModelDefinition<Files, Network>,
  settings: ModelSettings,
  use: ModelMeasurement<Files, Network, Stats, Clip>,
): CostlyMeasurement<Stats, Clip> & AsyncDisposable {
  const { id, needs, reads = needs, batchSize, pass, revision, fields } = use;
  const model = leasedModel(definition, settings);
  return disposable<CostlyMeasurement<Stats, Clip>>({
    id,
    needs,
    reads,
    pass,
    costly: { batchSize, model: model.key },
    async check() {
      checkedAddress(definition, settings);
      await use.check?.();
    },
    async signature(context = {}) {
      const { files, identify } = await model.locate(context);
      const own = typeof fields === "function" ? await fields(files) : fields;
      return formatSignature(id, { ...(await identify(context)), ...own }, revision);
    },
    async measure(samples, context = {}) {
      return samples.length === 0 ? [] : model.use(context, (network) => use.measure(network, samples, context));
    },
    close: model.close,
  });
}
