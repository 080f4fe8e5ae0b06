import type { TokenIds } from "./tokens.ts";

/** The first timestamp is at most 1.00 s. */
const LATEST_FIRST_TIMESTAMP = 50;
/** All terms this far below the largest add less to a sum of exponentials than float32 can hold. */
const NEGLIGIBLE_LOG_RATIO = -28;

export function argmax(values: Float32Array): number {
  let best = 0;
  let largest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i]! > largest) {
      best = i;
      largest = values[i]!;
    }
  }
  return best;
}

export function logSumExp(values: Float32Array): number {
  const largest = values[argmax(values)]!;
  if (largest === -Infinity) return largest;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    const logRatio = values[i]! - largest;
    if (!(logRatio < NEGLIGIBLE_LOG_RATIO)) sum += Math.exp(logRatio);
  }
  return largest + Math.log(sum);
}

/** Sets to −∞ the logits of every token that may not follow `sampled`, the tokens after the prompt. */
export function banTokens(logits: Float32Array, sampled: readonly number[], ids: TokenIds): void {
  const { end, firstTimestamp } = ids;
  const ban = (from: number, to = logits.length) => logits.fill(-Infinity, from, to);
  const isTimestamp = (token: number) => token >= firstTimestamp;
  for (const token of ids.neverSampled) logits[token] = -Infinity;

  if (sampled.length === 0) {
    ban(0, firstTimestamp);
    ban(firstTimestamp + LATEST_FIRST_TIMESTAMP + 1);
    return;
  }

  // Timestamps come in pairs, one closing a segment and the next opening another, and never run backwards.
  const afterTimestamp = isTimestamp(sampled.at(-1)!);
  const afterClosing = afterTimestamp && sampled.length > 1 && !isTimestamp(sampled.at(-2)!);
  if (afterClosing) ban(0, end);
  else if (afterTimestamp) ban(firstTimestamp);
  ban(firstTimestamp, sampled.findLast(isTimestamp)! + (afterClosing ? 0 : 1));

  const others = logits.subarray(0, firstTimestamp);
  if (logSumExp(logits.subarray(firstTimestamp)) > others[argmax(others)]!) ban(0, firstTimestamp);
}

/** Draws from softmax(logits / temperature). `uniform` is in [0, 1). */
export function drawToken(logits: Float32Array, temperature: number, uniform: number): number {
  const best = argmax(logits);
  const weights = new Float64Array(logits.length);
  let total = 0;
  for (let token = 0; token < logits.length; token++) {
    weights[token] = Math.exp((logits[token]! - logits[best]!) / temperature);
    total += weights[token]!;
  }
  let left = uniform * total;
  for (let token = 0; token < weights.length; token++) {
    left -= weights[token]!;
    if (left < 0) return token;
  }
  return best;
}
