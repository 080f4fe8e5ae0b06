import type { ModelSettings } from "@openstbench/runtime";
import { type Data, Graph, openSessionPair, type Session, sizeOf } from "@openstbench/runtime/internal";
import { WINDOW_FRAMES, WINDOW_POSITIONS } from "./constants.ts";
import { describeDecoder } from "./decoder.ts";
import { describeEncoder } from "./encoder.ts";
import type { Attention, Features, Network, Sequences } from "./network.ts";
import type { Weights } from "./weights.ts";

/** A cross-attention head that follows the speech in time. */
export type AlignmentHead = readonly [layer: number, head: number];

/** A long prompt is fed in parts of this many tokens, which bounds the memory of attention. */
const TOKENS_PER_PASS = 16;

const range = (length: number) => Array.from({ length }, (_, index) => index);

const rowsOf = (values: Float32Array, length: number) =>
  range(values.length / length).map((row) => values.subarray(row * length, (row + 1) * length));

/** Transposes, a band of rows at a time so that what is read stays in the processor's cache. */
function flipInto(target: Float32Array, window: Features, width: number): void {
  const band = 30;
  for (let from = 0; from < WINDOW_POSITIONS; from += band) {
    for (let column = 0; column < width; column++) {
      for (let row = from; row < from + band; row++)
        target[column * WINDOW_POSITIONS + row] = window[row * width + column]!;
    }
  }
}

/** Lets each new token see the past and the new tokens up to itself. */
function causalMask(past: number, fresh: number): Data {
  const data = new Float32Array(fresh * (past + fresh));
  for (const [token, row] of rowsOf(data, past + fresh).entries()) row.fill(-Infinity, past + token + 1);
  return { data, dims: [fresh, past + fresh] };
}

class CachedSequences implements Sequences {
  readonly #decoder: Session;
  readonly #weights: Weights;
  /** [sequence, position, width] */
  readonly #features: Float32Array;
  /** [sequence, width, position] */
  readonly #flippedFeatures: Float32Array;
  /** By the name of the decoder's output: [token, sequence, width]. Pages that are never written cost no memory. */
  readonly #cache = new Map<string, Float32Array>();
  #count: number;
  #length = 0;

  constructor(decoder: Session, weights: Weights, windows: readonly Features[]) {
    this.#decoder = decoder;
    this.#weights = weights;
    this.#count = windows.length;
    this.#features = new Float32Array(windows.length * WINDOW_POSITIONS * weights.width);
    this.#flippedFeatures = new Float32Array(this.#features.length);
    for (const [index, window] of windows.entries()) {
      this.#features.set(window, index * window.length);
      flipInto(this.#flippedFeatures.subarray(index * window.length), window, weights.width);
    }
    for (const name of range(weights.decoderLayers).flatMap((layer) => [`keys.${layer}`, `values.${layer}`])) {
      this.#cache.set(name, new Float32Array(weights.textPositions * windows.length * weights.width));
    }
  }

  async feed(tokens: readonly (readonly number[])[], positions: readonly number[]): Promise<Float32Array[][]> {
    const logits: Float32Array[][] = [];
    for (let from = 0; from < tokens[0]!.length; from += TOKENS_PER_PASS) {
      const part = tokens.map((sequence) => sequence.slice(from, from + TOKENS_PER_PASS));
      const wanted = positions.map((position) => position - from).filter((at) => at >= 0 && at < TOKENS_PER_PASS);
      const rows = (await this.pass(part, wanted)).logits;
      for (const index of wanted.keys()) logits.push(rows.slice(index * this.#count, (index + 1) * this.#count));
    }
    return logits;
  }

  keep(indices: readonly number[]): void {
    const { width } = this.#weights;
    const compact = (values: Float32Array, rounds: number, length: number) => {
      for (let round = 0, to = 0; round < rounds; round++) {
        for (const index of indices) {
          const from = (round * this.#count + index) * length;
          if (from !== to) values.copyWithin(to, from, from + length);
          to += length;
        }
      }
    };
    for (const features of [this.#features, this.#flippedFeatures]) compact(features, 1, WINDOW_POSITIONS * width);
    for (const cached of this.#cache.values()) compact(cached, this.#length, width);
    this.#count = indices.length;
  }

  /** One run of the decoder. `extra` names further outputs to fetch. */
  async pass(tokens: readonly (readonly number[])[], wanted: readonly number[], extra: readonly string[] = []) {
    const { width, vocabularySize } = this.#weights;
    const [past, fresh, count] = [this.#length, tokens[0]!.length, this.#count];
    const view = (values: Float32Array, ...dims: number[]): Data => ({ data: values.subarray(0, sizeOf(dims)), dims });
    const feeds: Record<string, Data> = {
      embedded: view(this.#embed(tokens), fresh, count, width),
      features: view(this.#features, count, WINDOW_POSITIONS, width),
      flippedFeatures: view(this.#flippedFeatures, count, width, WINDOW_POSITIONS),
      mask: causalMask(past, fresh),
      wanted: { data: Int32Array.from(wanted), dims: [wanted.length] },
    };
    for (const [name, cached] of this.#cache) feeds[`past.${name}`] = view(cached, past, count, width);

    const outputs = await this.#decoder.run(feeds, ["logits", ...this.#cache.keys(), ...extra]);
    for (const [name, cached] of this.#cache) cached.set(outputs[name]!.data, past * count * width);
    this.#length += fresh;
    return { logits: rowsOf(outputs.logits!.data, vocabularySize), outputs };
  }

  #embed(tokens: readonly (readonly number[])[]): Float32Array {
    const { tensor, width } = this.#weights;
    const times = [...tokens[0]!.keys()];
    const embedded = tensor("decoder.token_embedding.weight").rows(
      times.flatMap((time) => tokens.map((own) => own[time]!)),
    );
    const positions = tensor("decoder.positional_embedding").rows(times.map((time) => this.#length + time));
    for (const [index, row] of rowsOf(embedded, width).entries()) {
      const start = Math.floor(index / this.#count) * width;
      for (let i = 0; i < width; i++) row[i]! += positions[start + i]!;
    }
    return embedded;
  }
}

async function attend(
  sequence: CachedSequences,
  tokens: readonly number[],
  heads: readonly AlignmentHead[],
): Promise<Attention> {
  const names = [...new Set(heads.map(([layer]) => `scores.${layer}`))];
  const logits: Float32Array[] = [];
  const scores = heads.map((): Float32Array[] => []);
  for (let from = 0; from < tokens.length; from += TOKENS_PER_PASS) {
    const part = tokens.slice(from, from + TOKENS_PER_PASS);
    const pass = await sequence.pass([part], range(part.length), names);
    logits.push(...pass.logits);
    for (const [index, [layer, head]] of heads.entries()) {
      const own = rowsOf(pass.outputs[`scores.${layer}`]!.data, part.length * WINDOW_POSITIONS)[head]!;
      scores[index]!.push(...rowsOf(own.slice(), WINDOW_POSITIONS));
    }
  }
  return { logits, scores };
}

export async function openNetwork(
  weights: Weights,
  alignmentHeads: readonly AlignmentHead[],
  settings: ModelSettings,
): Promise<Network> {
  const [decoder, encoder, close] = await openSessionPair(
    describeDecoder(new Graph(weights.checkpoint, settings), weights),
    describeEncoder(new Graph(weights.checkpoint, settings), weights),
  );
  const { melBands, textPositions } = weights;
  return {
    melBands,
    textPositions,
    encode: async (mel) =>
      (await encoder.run({ mel: { data: mel, dims: [1, melBands, WINDOW_FRAMES] } })).features!.data,
    begin: (windows) => new CachedSequences(decoder, weights, windows),
    attend: (window, tokens) => attend(new CachedSequences(decoder, weights, [window]), tokens, alignmentHeads),
    close,
  };
}
