// Average token delay (Kano et al., 2023): from the end of a source token to the end of the output token paired with it.

/** Speech is cut into tokens of this length, and one shorter token for what remains. */
export const SPEECH_TOKEN_MS = 300;

/** The source, as the times at which its chunks end. Each chunk is cut into tokens by itself. */
export type AtdSource = { readonly chunkEnds: readonly number[]; readonly tokenLength: number };

export type AtdToken = {
  /** The index of the last source chunk that had been heard. Never decreases. */
  readonly chunk: number;
  readonly ready: number;
  /** How long the token takes to play. */
  readonly length: number;
  /** Its share of the computation. */
  readonly charge: number;
};

export function cutSpeech(durationMs: number): number[] {
  const rest = durationMs % SPEECH_TOKEN_MS;
  const lengths = new Array<number>(Math.round((durationMs - rest) / SPEECH_TOKEN_MS)).fill(SPEECH_TOKEN_MS);
  if (rest > 0) lengths.push(rest);
  return lengths;
}

/** The index of the first of the sorted `values` that is at least `wanted`, or their number. */
export function firstAtLeast(values: readonly number[], wanted: number): number {
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function averageTokenDelay({ chunkEnds, tokenLength }: AtdSource, tokens: Iterable<AtdToken>): number {
  // Both lists start with the state before the first chunk.
  const ends = [0, ...chunkEnds];
  const tokensHeard = [0];
  for (const [i, end] of chunkEnds.entries())
    tokensHeard.push(tokensHeard[i]! + Math.ceil((end - ends[i]!) / tokenLength));
  const endOfSourceToken = (token: number) => {
    if (token === 0) return 0;
    const after = firstAtLeast(tokensHeard, token);
    return Math.min(ends[after - 1]! + (token - tokensHeard[after - 1]!) * tokenLength, ends[after]!);
  };

  let [count, total, finished, currentChunk, surplus] = [0, 0, 0, -1, 0];
  for (const { chunk, ready, length, charge } of tokens) {
    // Where earlier output outran earlier source, the pairing moves back by the difference.
    if (chunk !== currentChunk) surplus = Math.max(0, count - tokensHeard[chunk]!);
    currentChunk = chunk;
    count++;
    finished = Math.max(ready, finished) + length + charge;
    total += finished - endOfSourceToken(Math.min(count - surplus, tokensHeard[chunk + 1]!));
  }
  return total / count;
}
