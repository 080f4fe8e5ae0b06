import type { ModelSettings } from "@openstbench/runtime";
import {
  type Data,
  Graph,
  isOnProcessor,
  MASKED,
  openSessionPair,
  type Session,
  scaledToDevice,
} from "@openstbench/runtime/internal";
import { WINDOW_FRAMES, WINDOW_POSITIONS } from "./constants.ts";
import { describeDecoder } from "./decoder.ts";
import { blankRows, type DecoderState, decoderState } from "./decoder-state.ts";
import { describeEncoder } from "./encoder.ts";
import type { AlignmentHead, Attention, Features, Network, Sequences } from "./network.ts";
import type { Weights } from "./weights.ts";

/** A long prompt is fed in parts of this many tokens, which bounds the memory of attention. */
const TOKENS_PER_PASS = 16;

const range = (length: number) => Array.from({ length }, (_, index) => index);

const rowsOf = (values: Float32Array, length: number) =>
  range(values.length / length).map((row) => values.subarray(row * length, (row + 1) * length));

const indexList = (indices: readonly number[]): Data => ({ data: Int32Array.from(indices), dims: [indices.length] });

/** Lets each new token see the past and the new tokens up to itself. */
function causalMask(blank: number, past: number, fresh: number): Data {
  const columns = blank + past + fresh;
  const data = new Float32Array(fresh * columns).fill(MASKED);
  for (const [token, row] of rowsOf(data, columns).entries()) row.fill(0, blank, blank + past + token + 1);
  return { data, dims: [fresh, columns] };
}

class CachedSequences implements Sequences {
  readonly #decoder: Session;
  readonly #weights: Weights;
  readonly #settings: ModelSettings;
  readonly #state: DecoderState;
  readonly #tokensPerPass: number;
  #length = 0;

  constructor(decoder: Session, weights: Weights, settings: ModelSettings, windows: readonly Features[]) {
    this.#decoder = decoder;
    this.#weights = weights;
    this.#settings = settings;
    this.#state = decoderState(weights, windows, settings);
    this.#tokensPerPass = scaledToDevice(TOKENS_PER_PASS, settings);
  }

  async feed(tokens: readonly (readonly number[])[], positions: readonly number[]): Promise<Float32Array[][]> {
    const [count, step] = [tokens.length, this.#tokensPerPass];
    const logits: Float32Array[][] = [];
    for (let from = 0; from < tokens[0]!.length; from += step) {
      const part = tokens.map((sequence) => sequence.slice(from, from + step));
      const wanted = positions.map((position) => position - from).filter((at) => at >= 0 && at < step);
      const rows = (await this.#pass(part, wanted, [0])).logits;
      for (const index of wanted.keys()) logits.push(rows.slice(index * count, (index + 1) * count));
    }
    return logits;
  }

  /** Feeds a lone sequence, and shows what it does at every token. */
  async attend(tokens: readonly number[], heads: number): Promise<Attention> {
    const logits: Float32Array[] = [];
    const scores = range(heads).map((): Float32Array[] => []);
    for (let from = 0; from < tokens.length; from += this.#tokensPerPass) {
      const part = tokens.slice(from, from + this.#tokensPerPass);
      const pass = await this.#pass([part], range(part.length), range(part.length));
      logits.push(...pass.logits);
      for (const [head, own] of rowsOf(pass.scores, part.length * WINDOW_POSITIONS).entries())
        scores[head]!.push(...rowsOf(own, WINDOW_POSITIONS));
    }
    return { logits, scores };
  }

  keep(indices: readonly number[]): void {
    this.#state.keep(indices);
  }

  close(): void {
    this.#state.close();
  }

  /** One run of the decoder. */
  async #pass(tokens: readonly (readonly number[])[], wanted: readonly number[], scored: readonly number[]) {
    const { width, vocabularySize } = this.#weights;
    const fresh = tokens[0]!.length;
    const feeds = {
      ...this.#state.feeds(),
      embedded: { data: this.#embed(tokens), dims: [fresh, tokens.length, width] },
      mask: causalMask(blankRows(this.#settings), this.#length, fresh),
      // As with the blank row, a device is given nothing empty.
      wanted: indexList(wanted.length > 0 || isOnProcessor(this.#settings) ? wanted : [0]),
      scored: indexList(scored),
    };
    const outputs = await this.#decoder.run(feeds, ["logits", "scores", ...this.#state.outputs]);
    this.#state.remember(outputs);
    this.#length += fresh;
    return { logits: rowsOf(outputs.logits!.data, vocabularySize), scores: outputs.scores!.data };
  }

  #embed(tokens: readonly (readonly number[])[]): Float32Array {
    const { tensor, width } = this.#weights;
    const times = [...tokens[0]!.keys()];
    const embedded = tensor("decoder.token_embedding.weight").rows(
      times.flatMap((time) => tokens.map((own) => own[time]!)),
    );
    const positions = tensor("decoder.positional_embedding").rows(times.map((time) => this.#length + time));
    for (const [index, row] of rowsOf(embedded, width).entries()) {
      const start = Math.floor(index / tokens.length) * width;
      for (let i = 0; i < width; i++) row[i]! += positions[start + i]!;
    }
    return embedded;
  }
}

export async function openNetwork(
  weights: Weights,
  alignmentHeads: readonly AlignmentHead[],
  settings: ModelSettings,
): Promise<Network> {
  const [decoder, encoder, close] = await openSessionPair(
    describeDecoder(new Graph(weights.checkpoint, settings), weights, alignmentHeads),
    describeEncoder(new Graph(weights.checkpoint, settings), weights),
  );
  const { melBands, textPositions } = weights;
  const begin = (windows: readonly Features[]) => new CachedSequences(decoder, weights, settings, windows);
  return {
    melBands,
    textPositions,
    encode: async (mel) =>
      (await encoder.run({ mel: { data: mel, dims: [1, melBands, WINDOW_FRAMES] } })).features!.data,
    begin,
    attend(window, tokens) {
      const sequence = begin([window]);
      return sequence.attend(tokens, alignmentHeads.length).finally(() => sequence.close());
    },
    close,
  };
}
