// Regression models embed the source, the hypothesis and the reference apart, and compare the three vectors.
import type { Rater, Step, SubwordTokenizer } from "@openstbench/runtime/internal";
import { singleSequence } from "./input.ts";
import type { CometNetwork } from "./network.ts";

/** About 70 MB of vectors for the default model: the sources and references of a large test set, and an output. */
const REMEMBERED_TEXTS = 16_384;

type Embedding = { readonly vector: Float32Array; readonly truncated: boolean };

/** Embeds each text once. Those used least recently are forgotten first, so sources and references outlast outputs. */
function embedder(network: CometNetwork, tokenizer: SubwordTokenizer) {
  const remembered = new Map<string, Embedding>();
  return async (texts: readonly string[], step: Step): Promise<ReadonlyMap<string, Embedding>> => {
    const found = new Map(texts.map((text) => [text, remembered.get(text)]));
    const fresh = [...found.keys()].filter((text) => found.get(text) === undefined);
    const sequences = (await tokenizer.encode(fresh)).map((pieces) => singleSequence(pieces, network.mostIds));
    const encoded = await network.encode(sequences, step);
    for (const [index, text] of fresh.entries())
      found.set(text, { ...encoded[index]!, truncated: sequences[index]!.truncated });
    for (const [text, embedding] of found) {
      remembered.delete(text);
      remembered.set(text, embedding!);
    }
    for (const text of remembered.keys()) {
      if (remembered.size <= REMEMBERED_TEXTS) break;
      remembered.delete(text);
    }
    return found as Map<string, Embedding>;
  };
}

/** [h, r, h⊙r, |h−r|, h⊙s, |h−s|], or [h, s, h⊙s, |h−s|] with no reference. */
function featuresOf(hypothesis: Float32Array, others: readonly Float32Array[]): Float32Array {
  const compared = others.flatMap((other) => [
    hypothesis.map((value, i) => value * other[i]!),
    hypothesis.map((value, i) => Math.abs(value - other[i]!)),
  ]);
  const parts = [hypothesis, others[0]!, ...compared];
  const features = new Float32Array(parts.length * hypothesis.length);
  for (const [index, part] of parts.entries()) features.set(part, index * hypothesis.length);
  return features;
}

export function regressionRating(network: CometNetwork, tokenizer: SubwordTokenizer): Rater["rate"] {
  const embed = embedder(network, tokenizer);
  return async (triples, step) => {
    const texts = triples.map(({ hypothesis, reference, source }) =>
      [hypothesis, reference, source].filter((text) => text !== undefined),
    );
    const embeddings = await embed(texts.flat(), step);
    const rows = texts.map((row) => row.map((text) => embeddings.get(text)!));
    const features = rows.map(([hypothesis, ...others]) =>
      featuresOf(
        hypothesis!.vector,
        others.map(({ vector }) => vector),
      ),
    );
    const scores = await network.estimate(features);
    return rows.map((row, index) => ({ score: scores[index]!, truncated: row.some(({ truncated }) => truncated) }));
  };
}
