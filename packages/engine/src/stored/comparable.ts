import { InputError, type ResultWarning, type SampleRecord } from "@openstbench/core";
import { fieldsOfKind, optionWord, SIGNATURE_JOINT, shortened } from "@openstbench/core/internal";
import { pairingKey } from "../languages.ts";
import { provenanceKey, type SystemMeasurements } from "../measurements.ts";
import type { PlannedMetric } from "../plan.ts";
import { SAMPLES_DIFFER } from "../statistics/warnings.ts";

/** Clips are left out because their paths differ by machine, and languages because they have many spellings. */
const TEST_SET_COLUMNS = fieldsOfKind("texts", "text", "label", "labels")
  .filter(({ owner }) => owner === "test-set")
  .map(({ column }) => column);
/** These matter only to the metrics that need them. BLEU is the same after its reference's subtitles were retimed. */
const FIELDS_OF_SOME = fieldsOfKind("terms", "cues").filter(({ owner }) => owner === "test-set");
const LONGEST_QUOTE = 60;

/** The settings that one signature has and the other lacks. */
function difference(signature: string, other: string): string {
  const settingsOf = (text: string) => text.replaceAll(SIGNATURE_JOINT, "|").split("|");
  const own = settingsOf(signature).filter((setting) => !settingsOf(other).includes(setting));
  return own.join("|") || "nothing in its place";
}

export const describeMismatch = (a: readonly [name: string, signature: string], b: typeof a) =>
  `${a[0]} has ${difference(a[1], b[1])}, but ${b[0]} has ${difference(b[1], a[1])}`;

const SAME_SETTINGS = "Score both with the same settings, or leave that metric out of the metrics to compare.";
const sameSilence = () =>
  "One run took streamed speech as a listener hears it, and the other as it was sent. Score that one's log again, " +
  `or the first with ${optionWord("keepSilence", true, "latency: { keepSilence: true }")}.`;

export const signatureRefusal = (
  metric: string,
  mismatch: string,
  remedy = /\b(silence|playback):/.test(mismatch) ? sameSilence() : SAME_SETTINGS,
) => new InputError({ problem: `${metric} was not computed alike: ${mismatch}`, remedy });

export function findSignatureMismatches(
  ids: readonly string[],
  languages: readonly string[],
  systems: readonly SystemMeasurements[],
): { metric: string; message: string }[] {
  return ids.flatMap((id) =>
    languages.flatMap((language) => {
      const signed = systems.flatMap(({ name, provenance }) => {
        const signature = provenance.get(provenanceKey(id, language))?.signature;
        return signature ? [[name, signature] as const] : [];
      });
      const odd = signed.find(([, signature]) => signature !== signed[0]![1]);
      return odd ? [{ metric: id, message: describeMismatch(signed[0]!, odd) }] : [];
    }),
  );
}

const quote = (value: unknown) => shortened(JSON.stringify(value), LONGEST_QUOTE);

/** The samples that both have, in the order of the first. */
function pairRecords(first: readonly SampleRecord[], second: readonly SampleRecord[]) {
  const others = new Map(second.map((record) => [pairingKey(record.id, record.target_lang), record]));
  return first.flatMap((record) => {
    const counterpart = others.get(pairingKey(record.id, record.target_lang));
    return counterpart ? [[record, counterpart] as const] : [];
  });
}

type Records = Omit<SystemMeasurements, "provenance">;

/** With no reference, the samples of subtitles are one system's own cues, and another's have nothing to do with them. */
function checkSameCues(first: Records, second: Records): void {
  const hasTestSet = ({ records }: Records) => records.some((it) => it.reference ?? it.source);
  if (first.records.length === second.records.length || hasTestSet(first) || hasTestSet(second)) return;
  const problem = `${first.name} and ${second.name} were each scored on cues of their own, ${first.records.length} and ${second.records.length}`;
  throw new InputError({ problem, remedy: "Score both files in one run, or each against the same reference." });
}

/** Refuses two systems that were not scored on one test set, and warns if they share only a part of it. */
export function checkSameTestSet(
  first: Records,
  second: Records,
  metrics: readonly Pick<PlannedMetric, "made">[],
): ResultWarning[] {
  const needs = new Set(metrics.flatMap(({ made }) => [...made.values()].flatMap((it) => it.made.needs)));
  const columns = [
    ...TEST_SET_COLUMNS,
    ...FIELDS_OF_SOME.flatMap(({ name, column }) => (needs.has(name) ? column : [])),
  ];
  if (needs.has("hypothesisCues")) checkSameCues(first, second);
  const remedy = "Only runs on the same test set and target language can be compared. Score both on one.";
  const pairs = pairRecords(first.records, second.records);
  if (pairs.length === 0) {
    throw new InputError({
      problem: `${first.name} and ${second.name} share no sample id in one target language`,
      remedy,
    });
  }
  for (const [a, b] of pairs) {
    const column = columns.find(
      (name) => a[name] !== undefined && b[name] !== undefined && JSON.stringify(a[name]) !== JSON.stringify(b[name]),
    );
    if (column === undefined) continue;
    const both = `${quote(a[column])} for ${first.name}, ${quote(b[column])} for ${second.name}`;
    throw new InputError({ problem: `the ${column} of sample "${a.id}" differs: ${both}`, remedy });
  }
  if (pairs.length === first.records.length && pairs.length === second.records.length) return [];
  const sizes = `${first.name} has ${first.records.length} samples and ${second.name} ${second.records.length}`;
  const message = `${sizes}, and they share ${pairs.length}. A sample that a system lacks counts as a missing output, and where that would decide, there is no verdict. Score both on one test set.`;
  return [{ code: SAMPLES_DIFFER, message }];
}
