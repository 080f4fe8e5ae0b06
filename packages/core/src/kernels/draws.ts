// A block of draws is a byte for each sample and draw: how often the sample counts. A sample's weights lie side by side.
import { type Bytes, type Double, type Doubles, type Int, truncated } from "./machine.ts";
import { fractionOf, nextState } from "./random.ts";

/** How many draws share one pass over the terms. The loop below is unrolled for exactly this many. */
export const DRAWS_AT_ONCE = 4;

/** Writes a block in which `samples` are drawn with replacement. Gives the generator's state after it. */
export function drawPicks(weights: Bytes, samples: Int, state: Int): Int {
  weights.fill(0, 0, samples * DRAWS_AT_ONCE);
  for (let draw = 0; draw < DRAWS_AT_ONCE; draw++) {
    for (let pick = 0; pick < samples; pick++) {
      state = nextState(state);
      const at = truncated(fractionOf(state) * samples) * DRAWS_AT_ONCE + draw;
      weights[at] = weights[at]! + 1;
    }
  }
  return state;
}

/** The same, where each sample counts once or not at all, as a coin falls. */
export function drawSwaps(weights: Bytes, samples: Int, state: Int): Int {
  for (let draw = 0; draw < DRAWS_AT_ONCE; draw++) {
    for (let sample = 0; sample < samples; sample++) {
      state = nextState(state);
      weights[sample * DRAWS_AT_ONCE + draw] = fractionOf(state) < 0.5 ? 1 : 0;
    }
  }
  return state;
}

/** Writes each draw's sum of `left`, then of `right`. Reading the weights costs most, so two columns share that. */
function sumTwo(left: Doubles, right: Doubles, weights: Doubles, samples: Int, sums: Doubles): void {
  let left0: Double = 0;
  let left1: Double = 0;
  let left2: Double = 0;
  let left3: Double = 0;
  let right0: Double = 0;
  let right1: Double = 0;
  let right2: Double = 0;
  let right3: Double = 0;
  for (let sample = 0, at = 0; sample < samples; sample++, at += DRAWS_AT_ONCE) {
    const a = left[sample]!;
    const b = right[sample]!;
    const weight0 = weights[at]!;
    const weight1 = weights[at + 1]!;
    const weight2 = weights[at + 2]!;
    const weight3 = weights[at + 3]!;
    left0 += a * weight0;
    left1 += a * weight1;
    left2 += a * weight2;
    left3 += a * weight3;
    right0 += b * weight0;
    right1 += b * weight1;
    right2 += b * weight2;
    right3 += b * weight3;
  }
  sums[0] = left0;
  sums[1] = left1;
  sums[2] = left2;
  sums[3] = left3;
  sums[4] = right0;
  sums[5] = right1;
  sums[6] = right2;
  sums[7] = right3;
}

/**
 * Writes, for each of an even number of `columns` in `terms`, its sum in each draw of a block. The block is first copied
 * to `wide`, since turning a byte into a double costs more than the sum does.
 */
export function sumWeighted(
  terms: Doubles,
  samples: Int,
  columns: Int,
  block: Bytes,
  wide: Doubles,
  sums: Doubles,
): void {
  for (let at = 0; at < samples * DRAWS_AT_ONCE; at++) wide[at] = block[at]!;
  for (let column = 0; column < columns; column += 2) {
    const left = terms.subarray(column * samples);
    sumTwo(left, left.subarray(samples), wide, samples, sums.subarray(column * DRAWS_AT_ONCE));
  }
}
