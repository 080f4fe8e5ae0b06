import type { Description, Measurement } from "@openstbench/core";
import { reasonOf } from "@openstbench/core/internal";
import type { ModuleResolver, RunnerJob } from "@openstbench/engine";
import { makeDescribed, modelNameOf } from "@openstbench/engine/internal";
import { type Offer, VERSION } from "./board.ts";

/**
 * Gives the description that this worker will run for the one that was asked for, or throws to refuse. It is the only
 * guard: whatever it returns is imported.
 */
export type AcceptWork = (asked: Description) => Description | Promise<Description>;

export type Verdict = { readonly job: RunnerJob } | { readonly refusal: string };

type Vetter = { readonly accept: AcceptWork; readonly resolver: ModuleResolver; readonly signal: AbortSignal };

const measurementOf = async ({ description, targetLang }: RunnerJob, resolver: ModuleResolver) =>
  (await makeDescribed(description, resolver(description.module), targetLang)) as Measurement<unknown>;

/** A worker takes an offer only if its own metric has the very signature that the run will report. */
export async function vet(offer: Offer, { accept, resolver, signal }: Vetter): Promise<Verdict> {
  const { targetLang, fields, signature, version } = offer;
  if (version !== VERSION) return { refusal: `it has version ${VERSION}, and the run has ${version}` };
  try {
    const job = { description: await accept(offer.description), targetLang, fields, signature };
    const made = await measurementOf(job, resolver);
    await made.check?.();
    const own = await made.signature({ signal });
    if (own !== signature) return { refusal: `it has ${own}, and the run has ${signature}` };
    return { job: { ...job, model: modelNameOf(made) } };
  } catch (error) {
    return { refusal: reasonOf(error) };
  }
}

/** Whether the model that was loaded for `last` can serve `next`. If its files have changed, so has its signature. */
export async function canShareModel(last: RunnerJob, next: RunnerJob, { resolver, signal }: Omit<Vetter, "accept">) {
  if (next.model === undefined || next.model !== last.model) return false;
  const current = measurementOf(last, resolver).then((made) => made.signature({ signal }));
  return last.signature === (await current.catch(() => undefined));
}
