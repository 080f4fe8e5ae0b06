// The module that the built-in descriptions name. Child processes and workers import it to make a metric again.

import type { AudioLike, Metric, MetricDefinition, Preparation } from "@openstbench/core";
import { disposable } from "@openstbench/core/internal";
import { INSTALLED } from "./catalogue/built-in.ts";
import { requireEntry } from "./catalogue/find.ts";
import { checkRoles } from "./catalogue/models.ts";

type Settings = Parameters<MetricDefinition["make"]>[0];

/** Makes the built-in metric `id`. Child processes and workers call it for what `describeMetric` describes. */
export async function createMetric({
  id,
  ...settings
}: Settings & { readonly id: string }): Promise<Metric & AsyncDisposable> {
  return disposable(await (await requireEntry(id)).make(settings, INSTALLED));
}

/**
 * Makes the recogniser's preparation. Child processes and workers call it for what `describeTranscription` describes.
 */
export async function createTranscription({
  rolesToCheck,
  ...settings
}: Settings): Promise<Preparation<AudioLike> & AsyncDisposable> {
  if (Array.isArray(rolesToCheck)) await checkRoles(rolesToCheck);
  return (await import("@openstbench/asr")).transcription(settings);
}
