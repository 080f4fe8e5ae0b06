import type { Result, Run, SampleRecord } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import { gatherClips } from "./clips.ts";
import { mean, rounded } from "./numbers.ts";
import type { PageData, PageOutput, PageSample } from "./page-types.ts";
import { distributionOf, standingsIn } from "./standings.ts";

/** One sample's records, in the order of the systems. */
type Records = (SampleRecord | undefined)[];

/** This many records of sentences make about 10 MB, which can still be mailed. */
export const MOST_RECORDS = 30_000;

/** In this many even steps, every whole percentile is kept exactly. */
const QUANTILE_STEPS = 1000;

const mapValues = <From, To>(record: Readonly<Record<string, From>>, change: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** Pairs records as the engine does: by id and language, however each system spells the language. */
function recordsBySample({ result, samples }: Run): Records[] {
  const names = result.systems.map(({ name }) => name);
  const listed = samples.filter(({ system }) => names.includes(system));
  const bySample = groupedBy(listed, ({ id, target_lang }) => `${normalizeLanguage(target_lang)}\n${id}`);
  return [...bySample.values()].map((records) =>
    names.map((name) => records.findLast(({ system }) => system === name)),
  );
}

/** A metric's `spec` can hold the paths of its owner's machine, and the page has no use for it. */
const withoutSpecs = (result: Result): Result => ({
  ...result,
  metrics: mapValues(result.metrics, (info) => ({ ...info, spec: null })),
});

function distributionsOf({ metrics, systems }: Result, bySample: readonly Records[]): PageData["distributions"] {
  const bySystem = systems.map((_, system) => bySample.map((records) => records[system]));
  return Object.fromEntries(
    Object.keys(metrics).map((id) => [id, bySystem.map((records) => distributionOf(records, id, QUANTILE_STEPS))]),
  );
}

/** The positions of at most `most` samples: all of them, or else half spread evenly and half the worst of the rest. */
function select(worstFirst: readonly number[], most: number): { spread: Set<number>; worst: Set<number> } {
  const count = worstFirst.length <= most ? worstFirst.length : Math.ceil(most / 2);
  const spread = new Set(Array.from({ length: count }, (_, step) => Math.floor((step * worstFirst.length) / count)));
  return { spread, worst: new Set(worstFirst.filter((position) => !spread.has(position)).slice(0, most - count)) };
}

type Lookups = {
  standingOf(record: SampleRecord): number | undefined;
  clipNumber(path: string | undefined): number | undefined;
};

function pageOutput(record: SampleRecord, { standingOf, clipNumber }: Lookups): PageOutput {
  const standing = standingOf(record);
  return {
    hypothesis: record.hypothesis,
    transcript: record.asr_text,
    clip: clipNumber(record.target_audio),
    trace: record.trace && { ...record.trace, sentence: undefined, speaking: undefined },
    scores: mapValues(record.scores, (value) => value && rounded(value)),
    standing: standing && rounded(standing),
    skipped: record.skipped && mapValues(record.skipped, ({ reason }) => reason),
  };
}

function pageSample(records: Records, lookups: Lookups): PageSample {
  const shared = <Key extends keyof SampleRecord>(key: Key) => records.find((record) => record?.[key])?.[key];
  const [emotion, events] = [shared("emotion"), shared("events")?.join(", ")];
  const { recording, offsetMs } = records.find((record) => record?.trace?.sentence)?.trace?.sentence ?? {};
  return {
    id: shared("id") ?? "",
    source: shared("source"),
    references: shared("reference"),
    clip: lookups.clipNumber(shared("source_audio")),
    sourceLang: shared("source_lang"),
    targetLang: shared("target_lang"),
    tags: { ...shared("tags"), ...(emotion && { emotion }), ...(events && { events }) },
    place: recording && offsetMs !== undefined ? { recording: recording.name, offsetMs } : undefined,
    outputs: records.map((record) => (record ? pageOutput(record, lookups) : null)),
  };
}

/** What a page may hold of a run, and where it will be saved. */
export type PageRoom = { readonly audioBudgetBytes: number; readonly mostRecords?: number; readonly folder?: string };

export function pageData(run: Run, { audioBudgetBytes, mostRecords = MOST_RECORDS, folder }: PageRoom): PageData {
  const bySample = recordsBySample(run);
  const standingOf = standingsIn(run);
  const standings = bySample.map(
    (records) => mean(records.flatMap((record) => (record && standingOf(record)) ?? [])) ?? 1,
  );
  const worstFirst = [...bySample.keys()].sort((a, b) => standings[a]! - standings[b]!);
  const { spread, worst } = select(worstFirst, Math.ceil(mostRecords / run.result.systems.length));

  // Samples are made worst first, so that their clips are numbered, and then embedded, in that order.
  const clipNumbers = new Map<string, number>();
  const clipNumber = (path: string | undefined) =>
    path === undefined ? undefined : (clipNumbers.get(path) ?? clipNumbers.set(path, clipNumbers.size).size - 1);
  const samples = worstFirst
    .filter((position) => spread.has(position) || worst.has(position))
    .map((position) => ({ position, sample: pageSample(bySample[position]!, { standingOf, clipNumber }) }))
    .sort((a, b) => a.position - b.position)
    .map(({ position, sample }): PageSample => (worst.has(position) ? { ...sample, keptAsWorst: true } : sample));
  return {
    result: withoutSpecs(run.result),
    samples,
    sampleCount: bySample.length,
    distributions: distributionsOf(run.result, bySample),
    clips: gatherClips([...clipNumbers.keys()], audioBudgetBytes, folder),
  };
}
