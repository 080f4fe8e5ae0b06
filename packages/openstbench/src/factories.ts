// The module that the built-in descriptions name. Child processes and workers import it to make a metric again.
import type { Metric, MetricDefinition, Preparation } from "@openstbench/core";
import { INSTALLED } from "./catalogue/built-in.ts";
import { requireEntry } from "./catalogue/find.ts";
import { checkRoles } from "./catalogue/models.ts";

type Settings = Parameters<MetricDefinition["make"]>[0];

export async function createMetric({ id, ...settings }: Settings & { readonly id: string }): Promise<Metric> {
  return (await requireEntry(id)).make(settings, INSTALLED);
}

export async function createTranscription({ rolesToCheck, ...settings }: Settings): Promise<Preparation> {
  if (Array.isArray(rolesToCheck)) await checkRoles(rolesToCheck);
  return (await import("@openstbench/asr")).transcription(settings);
}
