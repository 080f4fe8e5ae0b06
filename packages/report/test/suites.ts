/** Invented suites, for tests of the report over several sets. */
import type { MetricInfo, Run, SampleRecord, Score } from "@openstbench/core";
import { score } from "./results.ts";

/** Each system's score under each metric. A number is a full score, and a metric that is left out has no value. */
type Scores = readonly (readonly [system: string, scores: Readonly<Record<string, number | Score | undefined>>])[];

const LAGS = /laal|offset|atd|span/;

function infoOf(id: string): MetricInfo {
  const isLag = LAGS.test(id);
  const better = isLag || /^[wc]er$/.test(id) ? "lower" : "higher";
  const dimension = isLag ? "temporal" : /bleu|chrf|comet/.test(id) ? "translation" : "speech";
  return { label: id.toUpperCase(), dimension, better, unit: isLag ? "ms" : null, spec: null };
}

const NO_VALUE: Score = { value: null, reason: "there is no output", scored: 0, skipped: { "no-output": 200 } };

/** A set of 200 samples, of which the run holds the first. */
export function setOf(bySystem: Scores, record: Partial<SampleRecord> = {}): Run {
  const ids = [...new Set(bySystem.flatMap(([, scores]) => Object.keys(scores)))];
  const scoreOf = (given: number | Score = NO_VALUE) => (typeof given === "number" ? score(given) : given);
  const systems = bySystem.map(([name, scores]) => ({
    name,
    samples: 200,
    groups: [],
    scores: Object.fromEntries(ids.map((id) => [id, scoreOf(scores[id])])),
  }));
  const metrics = Object.fromEntries(ids.map((id) => [id, infoOf(id)]));
  const resampling = { draws: 1000, seed: 1, by: "sample" };
  return {
    result: { format: 1, metrics, systems, comparisons: [], warnings: [], resampling },
    samples: systems.map(({ name }) => ({ system: name, id: "s0", hypothesis: "a", scores: {}, stats: {}, ...record })),
  };
}

export const ranked = (value: number, place: number) =>
  score(value, { rank: { best: place, worst: place, cluster: place }, ...(place === 1 && { leads: true }) });

export const incomplete = (value: number) =>
  score(value, { scored: 100, skipped: { "no-output": 100 }, incomplete: "covers only 100 of 200 samples" });

/** A system that streams speech, one that streams text, and one that speaks offline, over three sets. */
export function mixedSuite(systems = ["live", "text", "offline"], sets = ["talks", "acted", "wild"]) {
  const [live, text, offline] = systems;
  const runs = [
    setOf([
      [live!, { chrf: ranked(50, 2), utmos: ranked(3, 2), "start-offset": ranked(2000, 2) }],
      [text!, { chrf: ranked(60, 1), "start-offset": ranked(1000, 1), laal: 1500 }],
      [offline!, { chrf: ranked(40, 3), utmos: ranked(4, 1) }],
    ]),
    setOf(
      [
        [offline!, { "emotion-similarity": ranked(0.6, 2) }],
        [live!, { "emotion-similarity": ranked(0.8, 1) }],
      ],
      { id: "angry-1" },
    ),
    setOf([
      [live!, { "emotion-similarity": 0.5 }],
      [offline!, { "emotion-similarity": incomplete(0.9) }],
    ]),
  ];
  return { runs: new Map(runs.map((run, at) => [sets[at]!, run])), systems };
}
