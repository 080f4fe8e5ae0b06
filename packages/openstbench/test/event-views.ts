// Holds the evaluator and `event-map` to OpenSTBench's two views of a set of clips.
import { evaluate } from "@openstbench/engine";
import { type EventContentMap, eventMapMetric, SEDFrameScores } from "@openstbench/events";
import { expect } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { AcousticEventEvaluator } from "../src/evaluators/acoustic-event.ts";

/** `classes` are in code-point order. A clip without scores is one that the system did not write. */
export type EventCase = { classes: string[]; clips: { tags: string[]; scores: number[] | null }[] };

type TheirView = Omit<EventContentMap, "per_class"> & {
  per_class: Record<string, { positives: number; negatives: number; average_precision?: number }>;
};
export type TheirViews = Record<"successful_only" | "all_samples_zero_scored", TheirView>;

/** Sums in another order differ in their last bits. Where OpenSTBench leaves a value out, ours is null. */
const near = (value?: number | null) => (typeof value === "number" ? expect.closeTo(value, 12) : null);

const eachClass = ({ per_class }: TheirView, ours: (theirs: TheirView["per_class"][string]) => object) =>
  Object.fromEntries(Object.entries(per_class).map(([name, theirs]) => [name, ours(theirs)]));

export function evaluatorResultOf({ classes, clips }: EventCase, outputDir?: string) {
  const predictFile = (_clip: unknown, sampleId: string) => {
    const scores = [clips[Number(sampleId.slice(1))]!.scores!];
    return new SEDFrameScores({ sampleId, frameBoundaries: [0, 1], scores, eventClasses: classes });
  };
  const files = clips.flatMap(({ scores }, at) => (scores ? [[`c${at}.wav`, ""]] : []));
  const folder = folderWith(Object.fromEntries(files));
  return new AcousticEventEvaluator({ detector: { predictFile } }).evaluateAll({
    targetAudio: Object.fromEntries(files.map(([name]) => [name!.slice(0, -4), `${folder}/${name}`])),
    referenceTags: Object.fromEntries(clips.map(({ tags }, at) => [`c${at}`, tags])),
    eventClasses: classes,
    outputDir,
  });
}

export async function expectViewsOfEvaluator(each: EventCase, theirs: TheirViews): Promise<void> {
  const asOurs = (view: TheirView) => ({
    ...view,
    event_content_map: near(view.event_content_map),
    per_class: eachClass(view, (it) => ({ ...it, average_precision: near(it.average_precision) })),
  });
  expect((await evaluatorResultOf(each)).metrics).toEqual({
    successful_only: asOurs(theirs.successful_only),
    all_samples_zero_scored: asOurs(theirs.all_samples_zero_scored),
  });
}

/** The metric of `score`, with the case's scores in the place of the network's. */
async function scoreOf({ classes, clips }: EventCase) {
  const statsOf = ({ tags, scores }: EventCase["clips"][number]) => ({
    stats: { tags, maxima: Buffer.from(Float32Array.from(scores!).buffer).toString("base64") },
  });
  const metric: ReturnType<typeof eventMapMetric> = {
    ...eventMapMetric({ eventClasses: classes }),
    costly: undefined,
    check: undefined,
    signature: async () => "given",
    measure: async (samples) => samples.map(({ id }) => statsOf(clips[Number(id)]!)),
  };
  const samples = clips.map(({ tags, scores }, at) => ({
    id: `${at}`,
    events: tags,
    targetAudio: scores ? { samples: new Float32Array(1), sampleRate: 16_000 } : undefined,
  }));
  const { result } = await evaluate({ systems: [{ name: "system", samples }], metrics: [metric], draws: 0 });
  return result.systems[0]!.scores["event-map"]!;
}

export async function expectViewsOfScore(each: EventCase, theirs: TheirViews): Promise<void> {
  const asDetails = (view: TheirView) => ({
    perClass: eachClass(view, ({ positives, negatives, average_precision }) => ({
      positives,
      negatives,
      averagePrecision: near(average_precision),
    })),
    eligibleClasses: view.num_eligible_classes,
    requestedClasses: view.num_requested_classes,
    classCoverage: view.class_coverage,
  });
  const { successful_only: official, all_samples_zero_scored: all } = theirs;
  const hasFailures = each.clips.some(({ scores }) => !scores);
  const overAll = hasFailures ? { value: near(all.event_content_map), ...asDetails(all) } : undefined;
  const { value, valueOverAll, details } = await scoreOf(each);
  expect({ value, valueOverAll, details }).toEqual({
    value: near(official.event_content_map),
    valueOverAll: official.event_content_map === null ? undefined : overAll?.value,
    details: { ...asDetails(official), overAll },
  });
}
