// The rule of coverage, for every metric that needs no model and every road by which an output can be left out.
import type { Metric, Result, Sample, Trace } from "@openstbench/core";
import { ALL_FIELDS, isOutputField, seededRandom } from "@openstbench/core/internal";
import { evaluate } from "@openstbench/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { builtInDefinitions } from "./catalogue/built-in.ts";
import { missedRequirements } from "./cli/requirements.ts";
import { createMetric } from "./factories.ts";

const SAMPLES = 40;
const RATE = 16_000;
const WORDS = "the cat sleeps all day and the dog barks at night".split(" ");

const tone = (ms: number) => Array.from({ length: (ms * RATE) / 1000 }, (_, at) => 0.3 * Math.sin(at / 5));
const clipOf = (...parts: number[][]) => ({ samples: Float32Array.from(parts.flat()), sampleRate: RATE });
const SOURCE = clipOf(tone(400));
const CLIPS = [clipOf(tone(400)), clipOf(tone(200), Array(RATE / 2).fill(0), tone(100))];

const FORMS = ["text", "speech", "sentence", "spoken"] as const;
type Form = (typeof FORMS)[number];

const SENTENCES = {
  de: "Die Katze schläft den ganzen Tag im Garten.",
  fr: "Le chat dort toute la journée dans le jardin.",
  en: "The cat sleeps in the garden all day long, and so does the dog.",
};

/** The worse system leaves its source untranslated, in subtitles that break every limit. */
function subtitledSamplesOf(quality: number): Sample[] {
  return samplesOf("text", quality).map((sample) => {
    const reference = SENTENCES[sample.targetLang as "de" | "fr"];
    const said = quality ? SENTENCES.en : reference;
    const times = { startMs: 0, endMs: 4000 };
    const referenceCues = [{ ...times, lines: [reference.slice(0, 17), reference.slice(18)] }];
    const hypothesisCues = quality ? [{ ...times, lines: [said, said, said] }] : referenceCues;
    const terms = [{ targets: ["Katze", "chat"] }];
    return {
      ...sample,
      references: [reference],
      hypothesis: said,
      asrText: said,
      terms,
      hypothesisCues,
      referenceCues,
    };
  });
}

/** A system of quality 0 or 1, which every metric can tell apart. */
function samplesOf(form: Form, quality: number): Sample[] {
  const random = seededRandom(quality);
  return Array.from({ length: SAMPLES }, (_, index) => {
    const words = WORDS.slice(0, 11 - 2 * quality);
    const delays = words.map((_, at) => 500 + 900 * quality + at * (200 + 250 * quality) + Math.floor(50 * random()));
    const times = { delays, elapsedMs: delays.map((delay) => delay + 50) };
    const text = { kind: "text", texts: words.map((word, at) => (at ? ` ${word}` : word)), ...times } as const;
    const speech = { kind: "speech", durationsMs: words.map(() => 300), ...times } as const;
    const place = { offsetMs: 4000 * index, untilEndMs: 4000 * (SAMPLES - index) + 2000 };
    const spentMs = 1000 * (1 + quality);
    const trace: Trace = {
      ...{
        sourceType: "speech",
        sourceLength: 4000,
        clock: "wall",
        wallMs: spentMs,
        modelMs: spentMs,
        computeMs: spentMs,
      },
      ...{
        text: { output: text, erasures: quality ? [{ text: "cow", delay: 1400 }] : [] },
        speech: { output: speech },
        sentence: { output: text, sentence: { cut: "soft", otherCuts: { "min-wer": text }, ...place } as const },
        spoken: { output: speech, sentence: { cut: "spoken", ...place } as const },
      }[form],
    };
    return {
      id: String(index),
      targetLang: index < SAMPLES / 2 ? "de" : "fr",
      references: [WORDS.join(" ")],
      sourceAudio: SOURCE,
      hypothesis: words.join(" "),
      asrText: words.slice(quality).join(" "),
      targetAudio: CLIPS[quality],
      wordTimes: words.map((word, at) => ({ word, startMs: 300 * at, endMs: 300 * at + 250 })),
      trace,
    };
  });
}

function emptied(sample: Sample, text: string): Sample {
  const { output, sentence } = sample.trace!;
  const none = {
    ...output,
    delays: [],
    elapsedMs: [],
    ...(output.kind === "text" ? { texts: [] } : { durationsMs: [] }),
  };
  const trace = {
    ...sample.trace!,
    output: none,
    sentence: sentence && { ...sentence, otherCuts: { "min-wer": none } },
  };
  const subtitles = sample.referenceCues && {
    hypothesisCues: [],
    wholeSubtitles: { hypothesis: [], reference: sample.referenceCues },
  };
  return {
    ...sample,
    ...subtitles,
    hypothesis: text,
    asrText: text,
    targetAudio: clipOf(),
    wordTimes: [],
    trace: trace as Trace,
  };
}

const withTrace = (sample: Sample, change: Partial<Trace>) => ({ ...sample, trace: { ...sample.trace!, ...change } });

const withoutOutputs = (sample: Sample): Sample => ({
  ...sample,
  ...Object.fromEntries(ALL_FIELDS.filter(({ name }) => isOutputField(name)).map(({ name }) => [name, undefined])),
});

/** These leave a sample out of every metric. */
const ROADS: Record<string, (sample: Sample) => Sample[]> = {
  "no row": () => [],
  "no output": (sample) => [withoutOutputs(sample)],
  "an empty output": (sample) => [emptied(sample, "")],
  "spaces, and a clip that is no audio": (sample) => [{ ...emptied(sample, " \t"), targetAudio: new Uint8Array(9) }],
  "outputs that could not be read": (sample) => {
    const failure = { skipped: "missing-audio", reason: "there is no such file" };
    return [{ ...withoutOutputs(sample), absent: { targetAudio: failure, asrText: failure, wordTimes: failure } }];
  },
};

/** These leave it out of some of the metrics that read a trace. */
const ROADS_OF_SOME: Record<string, (sample: Sample) => Sample> = {
  "a source of no length": (sample) => withTrace(sample, { sourceLength: 0 }),
  "a length that the other log disputes": (sample) => withTrace(sample, { sourceLength: 40_000 }),
  "a full stop for a text": (sample) => {
    const { output, sentence } = sample.trace!;
    if (output.kind === "speech") return sample;
    const stop = { ...output, texts: ["."], delays: [100], elapsedMs: [100] };
    return withTrace(sample, { output: stop, sentence: sentence && { ...sentence, otherCuts: { "min-wer": stop } } });
  },
  "no source length": (sample) => withTrace(sample, { sourceLength: undefined }),
  "no times with computation": (sample) =>
    withTrace(sample, { clock: undefined, output: { ...sample.trace!.output, elapsedMs: undefined } }),
  "no record of time spent": (sample) =>
    withTrace(sample, { wallMs: undefined, modelMs: undefined, computeMs: undefined }),
  "waiting to the end": (sample) => {
    const { output, sentence } = sample.trace!;
    const delays = output.delays.map(() => sentence?.untilEndMs ?? 4000);
    return withTrace(sample, { output: { ...output, delays, elapsedMs: delays } });
  },
  "no words in the speech": (sample) => ({ ...sample, wordTimes: [] }),
};

/** The metrics for which no output is simply a very bad one. A WER of no text is not: it has no words to count. */
const canCountGap = (id: string) =>
  /^(asr-)?(bleu|chrf|chrf\+\+|ter|character-ter|off-target|term-accuracy)$|^(slc-|sub)/.test(id);

async function resultOf(metric: Metric, ...systems: Sample[][]): Promise<Result> {
  const named = systems.map((samples, at) => ({ name: at === 0 ? "own" : "other", samples }));
  const inEachLanguage = (options: { targetLang?: string }) => createMetric({ id: metric.id, ...options });
  const metrics = [metric.reads.includes("targetLang") ? inEachLanguage : metric];
  return (await evaluate({ systems: named, metrics, baseline: named.at(-1)!.name, draws: 100 })).result;
}

function verdictOf({ systems, comparisons, ...rest }: Result, id: string) {
  const { value, valueOverAll, interval, intervalOverAll, rank, noRank, leads } = systems[0]!.scores[id]!;
  const anyValue = { system: "own", metric: id, operator: ">", bound: -Infinity } as const;
  const passes = missedRequirements({ systems, comparisons, ...rest }, [anyValue]).length === 0;
  return {
    value: valueOverAll ?? value,
    interval: intervalOverAll ?? interval,
    rank,
    noRank,
    leads,
    passes,
    comparisons,
  };
}

/** The system that wins by a metric when it leaves nothing out, and the one that loses. */
async function contestFor(metric: Metric): Promise<Sample[][]> {
  for (const make of [...FORMS.map((form) => (quality: number) => samplesOf(form, quality)), subtitledSamplesOf]) {
    const pair = [make(0), make(1)];
    const scores = (await resultOf(metric, ...pair)).systems.map((system) => system.scores[metric.id]!);
    const winner = scores.findIndex(({ rank }) => rank?.worst === 1);
    if (winner >= 0 && scores.every(({ scored }) => scored === SAMPLES)) return [pair[winner]!, pair[1 - winner]!];
  }
  throw new Error(`No form of output gives ${metric.id} a winner.`);
}

async function roadsFor(metric: Metric, [sample]: Sample[]) {
  const roads = { ...ROADS };
  for (const [name, change] of Object.entries(ROADS_OF_SOME)) {
    const changed = change(sample!);
    const { scored } = (await resultOf(metric, [changed])).systems[0]!.scores[metric.id]!;
    const isOfAnyTrace = /disputes|full stop/.test(name) && metric.needs.includes("trace") && changed !== sample;
    if (scored === 0 || isOfAnyTrace) roads[name] = (it) => [change(it)];
  }
  return roads;
}

const ids: string[] = [];
for await (const { id, model } of builtInDefinitions()) if (model === undefined) ids.push(id);

const POSITIONS = Array.from({ length: SAMPLES }, (_, index) => index);
const OVER_ONE_IN_TWENTY = fc.oneof(
  { weight: 4, arbitrary: fc.subarray(POSITIONS, { minLength: 3, maxLength: SAMPLES - 1 }) },
  { weight: 1, arbitrary: fc.constant(POSITIONS.slice(SAMPLES / 2)) },
);

test.for(ids)("%s gives nothing for leaving work out", async (id) => {
  const metric = await createMetric({ id });
  const [own, other] = (await contestFor(metric)) as [Sample[], Sample[]];
  const roads = await roadsFor(metric, own);
  const verdictWithout = async (gaps: number[], roadOf: (gap: number) => string) => {
    const samples = own.flatMap((sample, at) => (gaps.includes(at) ? roads[roadOf(at)]!(sample) : [sample]));
    return verdictOf(await resultOf(metric, samples, other), id);
  };

  const holds = async (gaps: number[], taken: string[]) => {
    const verdict = await verdictWithout(gaps, (gap) => taken[gap % taken.length]!);
    if (canCountGap(id)) {
      expect(verdict).toEqual(await verdictWithout(gaps, () => "an empty output"));
      expect(verdict.comparisons).toMatchObject([{ samples: SAMPLES }]);
    } else {
      expect(verdict).toMatchObject({ passes: false, rank: undefined, leads: undefined });
      expect(verdict.comparisons.filter(({ p }) => p !== null)).toEqual([]);
    }
  };
  const names = Object.keys(roads);
  const examples = names.map((name): [number[], string[]] => [[0, 7, 30], [name]]);
  const property = fc.asyncProperty(OVER_ONE_IN_TWENTY, fc.shuffledSubarray(names, { minLength: 1 }), holds);
  await fc.assert(property, { seed: 17, examples, numRuns: examples.length + 10 });

  // One in twenty of each language is within the rule.
  expect(await verdictWithout([3, 33], () => "no output")).toMatchObject({ passes: true, leads: true });
});
