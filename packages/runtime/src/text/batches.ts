import { setImmediate as nextTurn } from "node:timers/promises";
import type { ModelSettings } from "@openstbench/core/internal";
import { type AttentionOptions, attention } from "../graph/attention.ts";
import { scaledToDevice } from "../graph/devices.ts";
import type { Graph, Value } from "../graph/graph.ts";
import type { Data } from "../graph/session.ts";

export type TokenSequence = { readonly ids: readonly number[] };

/** Told after each batch what share of the work is done. It throws to stop the work. */
export type Step = (share: number) => void;

export const tokensPerBatch = (settings: ModelSettings): number => scaledToDevice(512, settings);

/** Groups indices, longest first, so that no group's padded size is over `budget` unless it has one member. */
export function batchesByLength(lengths: readonly number[], budget: number): number[][] {
  const batches: number[][] = [];
  for (const index of [...lengths.keys()].sort((a, b) => lengths[b]! - lengths[a]!)) {
    const last = batches.at(-1);
    if (last && (last.length + 1) * lengths[last[0]!]! <= budget) last.push(index);
    else batches.push([index]);
  }
  return batches;
}

/** Runs sequences in batches of similar length, and gives the results in the order of the input. */
export async function mapInBatches<Sequence extends TokenSequence, Result>(
  sequences: readonly Sequence[],
  budget: number,
  run: (batch: Sequence[]) => Promise<Result[]>,
  step?: Step,
): Promise<Result[]> {
  const lengths = sequences.map(({ ids }) => ids.length);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const results = new Array<Result>(sequences.length);
  let done = 0;
  for (const batch of batchesByLength(lengths, budget)) {
    const outputs = await run(batch.map((index) => sequences[index]!));
    for (const [place, index] of batch.entries()) {
      results[index] = outputs[place]!;
      done += lengths[index]!;
    }
    await nextTurn(); // A run blocks the thread, so this is when a signal can arrive.
    step?.(done / total);
  }
  return results;
}

/**
 * A batch's N tokens lie end to end as [N, width], so that no matrix product is spent on padding. Only attention sees
 * them as B padded rows of T.
 */
export type Packing = {
  readonly lengths: Value; // [B]
  /** [N, width] to [B, T, width]. The padding holds copies of other tokens, and must be masked. */
  pad(tokens: Value): Value;
  /** The reverse. */
  unpad(rows: Value): Value;
  /** The first token of each sequence, as [B, width]. */
  firsts(tokens: Value): Value;
};

export function packingInputs(g: Graph): Packing {
  const lengths = g.input("lengths", "int32", ["B"]);
  const slots = g.input("slots", "int32", ["B", "T"]);
  const places = g.input("places", "int32", ["N"]);
  const starts = g.input("starts", "int32", ["B"]);
  return {
    lengths,
    pad: (tokens) => g.op("Gather", [tokens, slots]),
    unpad: (rows) => g.op("Gather", [g.op("Flatten", [rows], { axis: 2 }), places]),
    firsts: (tokens) => g.op("Gather", [tokens, starts]),
  };
}

/** What to feed the inputs of `packingInputs`. */
export function packingFeeds(
  batch: readonly TokenSequence[],
): Record<"lengths" | "slots" | "places" | "starts", Data<Int32Array>> {
  const lengths = Int32Array.from(batch, ({ ids }) => ids.length);
  const longest = Math.max(...lengths);
  const slots = new Int32Array(batch.length * longest);
  const starts = new Int32Array(batch.length);
  const places: number[] = [];
  for (const [row, length] of lengths.entries()) {
    starts[row] = places.length;
    for (let place = row * longest; place < row * longest + length; place++) slots[place] = places.push(place) - 1;
  }
  return {
    lengths: { data: lengths, dims: [batch.length] },
    slots: { data: slots, dims: [batch.length, longest] },
    places: { data: Int32Array.from(places), dims: [places.length] },
    starts: { data: starts, dims: [batch.length] },
  };
}

/** Attention of [B, queries, width] over padded keys and values. */
export function maskedAttention(
  g: Graph,
  projections: readonly Value[],
  packing: Packing,
  options: Pick<AttentionOptions, "heads" | "scale" | "projectionBias" | "scoreBias">,
): Value {
  return attention(g, projections, { ...options, keyLengths: packing.lengths });
}
