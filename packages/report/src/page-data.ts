import type { Run, SampleRecord } from "@openstbench/core";
import { keptRows } from "./kept-rows.ts";
import { mapValues, mean, rounded } from "./numbers.ts";
import type { PageOutput, PageSample, PageScope, RunData } from "./page-types.ts";
import { type Row, rowsOf, scopeFinder } from "./run-rows.ts";
import { type Frame, frameOf, type Scope, scopesOf } from "./scopes.ts";
import { distributionOf } from "./standings.ts";
import { measuresOf } from "./suite/measures.ts";
import { withVerdicts } from "./verdicts.ts";

/** This many records of sentences make about 10 MB, which can still be mailed. */
export const MOST_RECORDS = 30_000;

/** In 100 even steps every whole percentile is exact, and in 20 those that a box is drawn from. */
const [FINE_STEPS, COARSE_STEPS] = [100, 20];

/** So many scopes get fine steps. The whole and the languages come first. */
const MOST_FINE_SCOPES = 40;

function pageScopes(scopes: readonly Scope[], rows: readonly Row[], { names, metrics }: Frame): PageScope[] {
  const scopesOfRecord = scopeFinder(scopes);
  const tallies = scopes.map(() => ({
    records: names.map((): SampleRecord[] => []),
    rows: new Set<Row>(),
  }));
  for (const row of rows) {
    for (const [system, record] of row.records.entries()) {
      for (const place of record ? scopesOfRecord(record) : []) {
        tallies[place]!.records[system]!.push(record!);
        tallies[place]!.rows.add(row);
      }
    }
  }
  return scopes.map((scope, place) => {
    const { records, rows } = tallies[place]!;
    const languages = new Set([...rows].map(({ language }) => language));
    const steps = place < MOST_FINE_SCOPES ? FINE_STEPS : COARSE_STEPS;
    const distributions = Object.keys(metrics).map((id) => [id, records.map((own) => distributionOf(own, id, steps))]);
    return {
      ...scope,
      language: scope.by.target_lang ?? (place > 0 && languages.size === 1 ? [...languages][0] : undefined),
      sampleCount: rows.size,
      distributions: Object.fromEntries(distributions),
    };
  });
}

type ClipNumbering = (path: string | undefined) => number | undefined;

function pageOutput(record: SampleRecord, standing: number | undefined, clipNumber: ClipNumbering): PageOutput {
  return {
    hypothesis: record.hypothesis,
    transcript: record.asr_text,
    clip: clipNumber(record.target_audio),
    scores: mapValues(record.scores, (value) => value && rounded(value)),
    findings: record.findings,
    standing: standing && rounded(standing),
    skipped: record.skipped && mapValues(record.skipped, ({ reason }) => reason),
  };
}

function pageSample({ records, standings, standIns }: Row, clipNumber: ClipNumbering): Omit<PageSample, "scopes"> {
  const shared = <Key extends keyof SampleRecord>(key: Key) => records.find((record) => record?.[key])?.[key];
  const [emotion, events] = [shared("emotion"), shared("events")?.join(", ")];
  const { recording, offsetMs } = records.find((record) => record?.trace?.sentence)?.trace?.sentence ?? {};
  return {
    id: shared("id") ?? "",
    source: shared("source"),
    references: shared("reference"),
    clip: clipNumber(shared("source_audio")),
    sourceLang: shared("source_lang"),
    targetLang: shared("target_lang"),
    tags: { ...shared("tags"), ...(emotion && { emotion }), ...(events && { events }) },
    place: recording && offsetMs !== undefined ? { recording: recording.name, offsetMs } : undefined,
    outputs: records.map((record, system) => (record ? pageOutput(record, standings[system], clipNumber) : null)),
    standIns: standIns?.map((own) => mapValues(own, rounded)),
  };
}

/** A run for its page or its figures, the rows of its samples, and the paths of its clips by their numbers. */
export function runData(run: Run, mostRecords = MOST_RECORDS): { data: RunData; rows: Row[]; clipPaths: string[] } {
  const result = withVerdicts(run.result);
  const [frame, scopes, rows] = [frameOf(result), scopesOf(result), rowsOf(run)];
  const { kept, floors } = keptRows(rows, frame, scopes, mostRecords);

  // Samples are made worst first, so that their clips are numbered, and then embedded, in that order.
  const clipNumbers = new Map<string, number>();
  const clipNumber: ClipNumbering = (path) =>
    path === undefined ? undefined : (clipNumbers.get(path) ?? clipNumbers.set(path, clipNumbers.size).size - 1);
  const scopesOfRecord = scopeFinder(scopes);
  const held = rows.filter((row) => kept.has(row));
  const samples = held
    .map((row, position) => ({ row, position, standing: mean(row.standings.flatMap((it) => it ?? [])) ?? 1 }))
    .sort((a, b) => a.standing - b.standing)
    .map(({ row, position }) => {
      const sample: PageSample = {
        ...pageSample(row, clipNumber),
        scopes: [...new Set(row.records.flatMap((record) => (record ? scopesOfRecord(record) : [])))],
        isExtreme: kept.get(row)!.isExtreme || undefined,
      };
      return { sample, position };
    })
    .sort((a, b) => a.position - b.position)
    .map(({ sample }) => sample);
  const headlines = measuresOf({ runs: new Map([["", run]]) }).map(({ metric }) => metric);
  const timelines = {
    hasText: run.samples.some(({ trace }) => trace?.output.kind === "text"),
    hasComputation: run.samples.some(({ trace }) => trace?.output.elapsedMs),
  };
  const data = { frame, scopes: pageScopes(scopes, rows, frame), headlines, floors, samples, timelines };
  return { data, rows: held, clipPaths: [...clipNumbers.keys()] };
}
