import type { AudioLike, Measurement, Run } from "@openstbench/core";
import { SIGNATURE_JOINT } from "@openstbench/core/internal";
import { recordOf } from "../entries.ts";
import { type EvaluateOptions, planEvaluation } from "../evaluation-plan.ts";
import { provenanceKey } from "../measurements.ts";
import { hasWork } from "../measuring/language-run.ts";
import { checkSameTestSet, describeMismatch, signatureRefusal } from "./comparable.ts";
import { reopenSystems } from "./reopen.ts";

type Options = EvaluateOptions<AudioLike> & {
  /** A model's signature needs its files. With `false`, none is fetched and those signatures go unchecked. */
  readonly fetchModels?: boolean;
};

const [STORED, NEW] = ["the stored run", "this run"];

async function signatureOf(made: Measurement<unknown>, { fetchModels = true, signal, onProgress }: Options) {
  if (made.costly && !fetchModels) return undefined;
  try {
    return await made.signature({ signal, onProgress });
  } catch {
    // A model that cannot be had costs only its own scores, and the run itself says why.
    signal?.throwIfAborted();
    return undefined;
  }
}

function checkPart(metric: string, storedPart: string, part: string | undefined): void {
  const enclosed = (signature: string) => SIGNATURE_JOINT + signature + SIGNATURE_JOINT;
  if (part === undefined || enclosed(storedPart).includes(enclosed(part))) return;
  throw signatureRefusal(metric, describeMismatch([STORED, storedPart], [NEW, part]));
}

/**
 * Refuses, before any model is loaded, an evaluation that `compareRuns` would refuse beside `stored`: another test set,
 * or other settings of a metric or a preparation. Settings that come with the data show only in the finished run.
 */
export async function checkComparable(stored: Run, options: Options): Promise<void> {
  const { fetchModels: _fetchModels, ...evaluation } = options;
  const { entries, entriesByLanguage, metrics, preparations } = await planEvaluation(evaluation);
  // Several metrics read one recogniser, whose signature costs a look at its files, or a download that fails slowly.
  const signatures = new Map<Measurement<unknown>, string | undefined>();
  const signatureOnce = async (made: Measurement<unknown>) => {
    if (!signatures.has(made)) signatures.set(made, await signatureOf(made, options));
    return signatures.get(made);
  };
  const shared = metrics.filter(({ id }) => Object.hasOwn(stored.result.metrics, id));
  for (const { records, provenance } of reopenSystems(stored)) {
    checkSameTestSet({ name: STORED, records }, { name: NEW, records: entries.map(recordOf) }, shared);
    for (const [language, some] of entriesByLanguage) {
      for (const { id, made } of metrics) {
        const signature = provenance.get(provenanceKey(id, language))?.signature;
        if (!signature) continue;
        const metric = made.get(language)!.made;
        const own = await signatureOnce(metric);
        // Its own part comes first, and may itself hold a joint.
        const parts = signature.split(SIGNATURE_JOINT);
        const ownParts = parts.splice(0, own?.split(SIGNATURE_JOINT).length ?? 1);
        checkPart(id, ownParts.join(SIGNATURE_JOINT), own);
        for (const preparation of preparations.map((planned) => planned.get(language)!.made)) {
          if (!hasWork(preparation, [metric], some)) continue;
          checkPart(id, parts.join(SIGNATURE_JOINT), await signatureOnce(preparation));
        }
      }
    }
  }
}
