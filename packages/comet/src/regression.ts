// Regression models embed the source, the hypothesis and the reference apart, and compare the three vectors.
import { concatenated, loadPart } from "@openstbench/core/internal";
import type { Rater, Step, SubwordTokenizer } from "@openstbench/runtime/internal";
import { singleSequence } from "./input.ts";
import type { CometNetwork } from "./network.ts";

/** About 70 MB of vectors for the default model: the sources and references of a large test set, and an output. */
const REMEMBERED_TEXTS = 16_384;

type Embedding = { readonly vector: Float32Array; readonly truncated: boolean };

/** [h, r, h⊙r, |h−r|, h⊙s, |h−s|], or [h, s, h⊙s, |h−s|] with no reference. */
function featuresOf(embeddings: readonly Embedding[]): Float32Array {
  const [hypothesis, ...others] = embeddings.map(({ vector }) => vector) as [Float32Array, ...Float32Array[]];
  const compared = others.flatMap((other) => [
    hypothesis.map((value, i) => value * other[i]!),
    hypothesis.map((value, i) => Math.abs(value - other[i]!)),
  ]);
  return concatenated([hypothesis, others[0]!, ...compared]);
}

export async function regressionRating(network: CometNetwork, tokenizer: SubwordTokenizer): Promise<Rater["rate"]> {
  const { LRUCache } = await loadPart("lru-cache", () => import("lru-cache"));
  // Sources and references recur for every system, so they stay in the cache while outputs drop out.
  const remembered = new LRUCache<string, Embedding>({ max: REMEMBERED_TEXTS });

  async function embed(texts: readonly string[], step: Step) {
    const found = new Map(texts.map((text) => [text, remembered.get(text)]));
    const fresh = [...found.keys()].filter((text) => found.get(text) === undefined);
    const sequences = (await tokenizer.encode(fresh)).map((pieces) => singleSequence(pieces, network.mostIds));
    const encoded = await network.encode(sequences, step);
    for (const [index, text] of fresh.entries())
      found.set(text, { ...encoded[index]!, truncated: sequences[index]!.truncated });
    for (const [text, embedding] of found) remembered.set(text, embedding);
    return found;
  }

  return async (triples, step) => {
    const texts = triples.map(({ hypothesis, reference, source }) =>
      [hypothesis, reference, source].filter((text) => text !== undefined),
    );
    const embeddings = await embed(texts.flat(), step);
    const rows = texts.map((row) => row.map((text) => embeddings.get(text)!));
    const scores = await network.estimate(rows.map(featuresOf));
    return rows.map((row, index) => ({ score: scores[index]!, truncated: row.some(({ truncated }) => truncated) }));
  };
}
