// XCOMET (Guerreiro et al., 2024) blends its sentence scores with an MQM score of the error spans that it tags.
import { softmax } from "./layer-mix.ts";
import { ERROR_LABELS } from "./network.ts";

/** Of the inputs with the source, with the reference and with both; then of a single input. */
const WEIGHTS = {
  three: { scores: [0.12, 0.33, 0.33], tags: [0.1667, 0.3333, 0.5] },
  one: { scores: [0.78], tags: [1] },
};
const MQM_WEIGHT = 0.22;

/** Of the labels OK, minor, major and critical. */
const PENALTIES = [0, 1, 5, 10];
const WORST_PENALTY = 25;

function labelAt(token: number, tags: readonly Float32Array[], weights: readonly number[]): number {
  const each = tags.map((logits) => softmax([...logits.subarray(token * ERROR_LABELS, (token + 1) * ERROR_LABELS)]));
  const blended = PENALTIES.map((_, label) =>
    each.reduce((sum, shares, input) => sum + weights[input]! * shares[label]!, 0),
  );
  return blended.indexOf(Math.max(...blended));
}

/** A span is a run of errors, and has the severity of its first. One that is still open at the end does not count. */
function penaltyOf(labels: readonly number[]): number {
  let [total, open] = [0, 0];
  for (const label of labels) {
    if (label === 0) [total, open] = [total + open, 0];
    else open ||= PENALTIES[label]!;
  }
  return Math.min(total, WORST_PENALTY);
}

/** `tags` holds each input's logits; the hypothesis is their first `outputLength` tokens. */
export function xcometScore(scores: readonly number[], tags: readonly Float32Array[], outputLength: number): number {
  const weights = scores.length === 3 ? WEIGHTS.three : WEIGHTS.one;
  const length = Math.min(outputLength, ...tags.map((logits) => logits.length / ERROR_LABELS));
  const labels = Array.from({ length }, (_, token) => labelAt(token, tags, weights.tags));
  const regression = scores.reduce((sum, score, input) => sum + weights.scores[input]! * Math.min(score, 1), 0);
  return regression + MQM_WEIGHT * (1 - penaltyOf(labels) / WORST_PENALTY);
}
