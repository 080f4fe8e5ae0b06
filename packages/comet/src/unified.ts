// Unified models (COMETKiwi, UniTE, XCOMET) read the hypothesis joined to the source, to the reference, and to both.
import type { Rater, Rating, SubwordTokenizer } from "@openstbench/runtime/internal";
import type { Hyperparameters } from "./hyperparameters.ts";
import { joinedSequence, singleSequence } from "./input.ts";
import { blendWithMqm, type TaggedRun } from "./mqm.ts";
import type { CometNetwork } from "./network.ts";

export type UnifiedRating = Rating & {
  /** The first input, which begins with the hypothesis. */
  readonly ids: readonly number[];
  /** Only XCOMET tags any. */
  readonly runs: readonly TaggedRun[];
};

export function unifiedRating(
  network: CometNetwork,
  tokenizer: SubwordTokenizer,
  { kind, readsSource }: Hyperparameters,
): Rater<UnifiedRating>["rate"] {
  const { mostIds } = network;
  return async (triples, step) => {
    const inputs = await Promise.all(
      triples.map(async ({ hypothesis, source, reference }) => {
        const texts = [hypothesis, readsSource ? source : undefined, reference].filter((text) => text !== undefined);
        const [output, ...others] = (await tokenizer.encode(texts)).map((pieces) => singleSequence(pieces, mostIds));
        const contexts = others.length === 2 ? [[others[0]!], [others[1]!], others] : [others];
        return {
          outputLength: output!.ids.length,
          sequences: contexts.map((context) => joinedSequence([output!, ...context], mostIds)),
        };
      }),
    );
    const allSequences = inputs.flatMap(({ sequences }) => sequences);
    const encoded = await network.encode(allSequences, step);
    const estimates = await network.estimate(encoded.map(({ vector }) => vector));

    let next = 0;
    return inputs.map(({ outputLength, sequences }) => {
      const start = next;
      next += sequences.length;
      const scores = estimates.slice(start, next);
      const tags = encoded.slice(start, next).flatMap((sequence) => sequence.tags ?? []);
      const mean = scores.reduce((sum, value) => sum + value, 0) / scores.length;
      const rated = kind === "xcomet_metric" ? blendWithMqm(scores, tags, outputLength) : { score: mean, runs: [] };
      return { ...rated, ids: sequences[0]!.ids, truncated: sequences.some(({ truncated }) => truncated) };
    });
  };
}
