// XCOMET (Guerreiro et al., 2024) blends its sentence scores with an MQM score of the error spans that it tags.
import { softmax } from "./layer-mix.ts";
import { ERROR_LABELS } from "./network.ts";

/** Of the inputs with the source, with the reference and with both; then of a single input. */
const WEIGHTS = {
  three: { scores: [0.12, 0.33, 0.33], tags: [0.1667, 0.3333, 0.5] },
  one: { scores: [0.78], tags: [1] },
};
const MQM_WEIGHT = 0.22;

/** The tagger's labels after the first, which says that a token is right. */
const SEVERITIES = ["minor", "major", "critical"] as const;
const PENALTIES = { minor: 1, major: 5, critical: 10 };
const WORST_PENALTY = 25;

/** A run of tokens that are tagged as errors, from `first` up to `end`, counting `<s>`. */
export type TaggedRun = {
  readonly first: number;
  readonly end: number;
  readonly severity: (typeof SEVERITIES)[number];
  readonly confidence: number;
};

function tagAt(token: number, tags: readonly Float32Array[], weights: readonly number[]) {
  const each = tags.map((logits) => softmax([...logits.subarray(token * ERROR_LABELS, (token + 1) * ERROR_LABELS)]));
  const blended = each[0]!.map((_, label) =>
    each.reduce((sum, shares, input) => sum + weights[input]! * shares[label]!, 0),
  );
  const probability = Math.max(...blended);
  return { severity: SEVERITIES[blended.indexOf(probability) - 1], probability };
}

/** A run has the severity of its first token. One that is still open at the end does not count. */
function runsOf(tagged: readonly ReturnType<typeof tagAt>[]): TaggedRun[] {
  const runs: TaggedRun[] = [];
  let first = 0;
  for (const [end, { severity }] of tagged.entries()) {
    if (severity !== undefined) continue;
    if (end > first) {
      const total = tagged.slice(first, end).reduce((sum, { probability }) => sum + probability, 0);
      runs.push({ first, end, severity: tagged[first]!.severity!, confidence: total / (end - first) });
    }
    first = end + 1;
  }
  return runs;
}

/** `tags` holds each input's logits; the hypothesis is their first `outputLength` tokens. */
export function blendWithMqm(scores: readonly number[], tags: readonly Float32Array[], outputLength: number) {
  const weights = scores.length === 3 ? WEIGHTS.three : WEIGHTS.one;
  const length = Math.min(outputLength, ...tags.map((logits) => logits.length / ERROR_LABELS));
  const runs = runsOf(Array.from({ length }, (_, token) => tagAt(token, tags, weights.tags)));
  const penalty = runs.reduce((sum, { severity }) => sum + PENALTIES[severity], 0);
  const regression = scores.reduce((sum, score, input) => sum + weights.scores[input]! * Math.min(score, 1), 0);
  // A tag that is not a number would pass for a token that is right.
  if (tags.some((logits) => logits.some(Number.isNaN))) return { score: Number.NaN, runs };
  return { score: regression + MQM_WEIGHT * (1 - Math.min(penalty, WORST_PENALTY) / WORST_PENALTY), runs };
}
