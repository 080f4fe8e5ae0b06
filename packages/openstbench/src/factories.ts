// The module that the built-in descriptions name. Child processes and workers import it to make a metric again.
import type { Metric, Preparation } from "@openstbench/core";
import type { EntryOptions } from "./catalogue/entries.ts";
import { requireEntry } from "./catalogue/find.ts";

export async function createMetric({ id, ...options }: EntryOptions & { readonly id: string }): Promise<Metric> {
  return (await requireEntry(id)).make(options);
}

export async function createTranscription(options: EntryOptions): Promise<Preparation> {
  return (await import("@openstbench/asr")).transcription(options);
}
