import { RESULT_FORMAT } from "@openstbench/core";
import { DIMENSIONS, type FieldKind, PAIRED_TESTS, STORED_FIELDS } from "@openstbench/core/internal";
import { z } from "zod";

// Objects are loose: a later release may add members without raising the format number.
const count = z.int().nonnegative();
const byName = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);
const texts = z.array(z.string());

const interval = z.tuple([z.number(), z.number()]);
const place = z.int().min(1);

const score = z
  .looseObject({
    value: z.number().nullable().describe("Over the scored samples, not rounded. Null comes with a reason."),
    reason: z.string().optional(),
    failed: z.literal(true).optional().describe("The metric could not run at all."),
    interval: interval.optional().describe("The 95 % bootstrap interval of value."),
    noInterval: z.string().optional().describe("Why there is a value but no interval."),
    valueOverAll: z.number().nullable().optional().describe("With samples that have no output counted as empty."),
    intervalOverAll: interval.optional().describe("The 95 % bootstrap interval of valueOverAll."),
    unanswered: count.optional().describe("Samples with no output, or no word in it, that count as empty."),
    uncounted: count.optional().describe("Samples left without an output that the metric could count."),
    incomplete: z
      .string()
      .optional()
      .describe("Set where those are over 5 %: the score meets no bound and has no rank."),
    rank: z.looseObject({ best: place, worst: place, cluster: place }).optional(),
    noRank: z.string().optional().describe("Why there is a value but no rank."),
    leads: z.literal(true).optional().describe("It is the best of those ranked, or cannot be told from the best."),
    scored: count,
    skipped: byName(count).describe("How many samples were skipped, by code."),
    signature: z.string().optional().describe("Every setting that moves the number."),
    meanOverLanguages: texts.optional().describe("The target languages of whose scores value is the unweighted mean."),
    details: z.unknown().optional(),
  })
  .meta({ id: "score" });

const metricInfo = z.looseObject({
  label: z.string(),
  dimension: z.enum(DIMENSIONS),
  better: z.enum(["higher", "lower"]),
  unit: z.string().nullable(),
  spec: z
    .looseObject({ module: z.string(), export: z.string(), options: byName(z.unknown()).optional() })
    .nullable()
    .describe("How the metric was made. It is never imported on loading."),
});

const comparison = z
  .looseObject({
    metric: z.string(),
    baseline: z.string(),
    system: z.string(),
    difference: z.number().describe("The system's score minus the baseline's, on the samples that count for both."),
    interval: interval.optional().describe("The 95 % interval of difference."),
    smallestDetectable: z.number().optional().describe("The smallest difference that this set could have shown."),
    p: z.number().nullable().describe("Null where there is no test."),
    noTest: z.string().optional().describe("Why p is null."),
    pHolm: z.number().optional(),
    test: z.enum(PAIRED_TESTS),
    samples: count,
  })
  .meta({ id: "comparison" });

const groupPart = z.looseObject({
  by: byName(z.string()),
  samples: count,
  scores: byName(score),
  comparisons: z.array(comparison).optional().describe("This system against the baseline, within the group."),
  pairs: z.array(comparison).optional().describe("With three systems or more: the pairs in which this is the system."),
});

const group = groupPart.extend({
  languages: z.array(groupPart).optional().describe("Of a group that has several target languages: its part in each."),
});

const system = z.looseObject({ name: z.string(), samples: count, groups: z.array(group), scores: byName(score) });

const warning = z.looseObject({
  code: z.string(),
  message: z.string(),
  samples: texts.optional(),
  testSetSize: count.optional().describe("The input shows that the test set has this many samples, and holds fewer."),
  system: z.string().optional(),
  metric: z.string().optional(),
});

export const resultSchema = z
  .looseObject({
    format: z.literal(RESULT_FORMAT),
    metrics: byName(metricInfo),
    systems: z.array(system).min(1),
    comparisons: z.array(comparison),
    pairs: z.array(comparison).optional().describe("With three systems or more: every pair once."),
    warnings: z.array(warning),
    resampling: z.looseObject({ draws: count, seed: z.int(), by: z.string().optional() }).optional(),
    shard: z.looseObject({ index: count.min(1), count: count.min(1), inputDigest: z.string() }).optional(),
    samplesDigest: z.string().optional().describe("sha256: and the digest of the samples.jsonl that belongs to it."),
  })
  .meta({ title: "OpenSTBench result.json" });

const cue = z.looseObject({ startMs: z.number(), endMs: z.number(), lines: z.array(z.string()) });

const BY_KIND: Record<Exclude<FieldKind, "subtitles">, z.ZodType> = {
  text: z.string(),
  texts,
  label: z.string(),
  labels: texts,
  language: z.string(),
  clip: z.string(),
  cues: z.array(cue),
  terms: z.array(z.looseObject({ source: z.string().optional(), targets: z.array(z.string()) })),
  words: z.array(z.looseObject({ word: z.string(), startMs: z.number(), endMs: z.number() })),
  trace: z.looseObject({}),
};

const finding = z.looseObject({
  kind: z.string(),
  text: z.string(),
  span: z.tuple([count, count]).optional().describe("Its start and end in the output, in code points."),
  severity: z.enum(["minor", "major", "critical"]).optional(),
});

export const sampleRecordSchema = z
  .looseObject({
    system: z.string(),
    id: z.string(),
    ...Object.fromEntries(STORED_FIELDS.map(({ column, kind }) => [column, BY_KIND[kind].optional()])),
    tags: byName(z.string()).optional(),
    scores: byName(z.number().nullable()).describe("By metric id."),
    stats: byName(z.unknown()).describe("By metric id: the statistics from which any interval can be drawn again."),
    findings: byName(z.array(finding)).optional().describe("By metric id: what is wrong in the output."),
    skipped: byName(
      z.looseObject({ skipped: z.string(), reason: z.string(), stats: z.unknown().optional() }),
    ).optional(),
  })
  .meta({ title: "A line of OpenSTBench samples.jsonl" });
