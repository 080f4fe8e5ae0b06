import { createHash } from "node:crypto";
import { InputError } from "@openstbench/core";

const REMEMBERED_CLIPS = 4096;

/** Keeps the latest results by the samples' content, so that a source clip is embedded once for all systems. */
export function remembering<Result>(embed: (samples: Float32Array) => Promise<Result>): typeof embed {
  const results = new Map<string, Result>();
  return async (samples) => {
    const key = createHash("sha256").update(samples).digest("base64");
    const result = results.get(key) ?? (await embed(samples));
    // A map keeps the order of insertion, so its first key is the one unused for longest.
    results.delete(key);
    results.set(key, result);
    if (results.size > REMEMBERED_CLIPS) results.delete(results.keys().next().value!);
    return result;
  };
}

export function cosine(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let [product, squaresA, squaresB] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    product += a[i]! * b[i]!;
    squaresA += a[i]! * a[i]!;
    squaresB += b[i]! * b[i]!;
  }
  const value = product / Math.sqrt(squaresA * squaresB);
  if (a.length === b.length && Number.isFinite(value)) return value;
  throw new InputError({
    skipped: "no-embedding",
    problem: "the two embeddings have no cosine: one is zero or not a number, or their lengths differ",
    remedy: "Check the model that made them.",
  });
}
