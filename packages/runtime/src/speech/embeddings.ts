import { InputError } from "@openstbench/core";
import { loadPart } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";
import type { LRUCache } from "lru-cache";

const REMEMBERED_CLIPS = 4096;

/** Keeps the latest results by the samples' content, so that a source clip is embedded once for all systems. */
export function remembering<Result>(embed: (samples: Float32Array) => Promise<Result>): typeof embed {
  let cache: Promise<LRUCache<string, Result & {}>> | undefined;
  return async (samples) => {
    cache ??= loadPart("lru-cache", () => import("lru-cache")).then(
      ({ LRUCache }) => new LRUCache({ max: REMEMBERED_CLIPS }),
    );
    const [results, key] = [await cache, sha256(samples)];
    const result = results.get(key) ?? (await embed(samples));
    results.set(key, result ?? undefined);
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
