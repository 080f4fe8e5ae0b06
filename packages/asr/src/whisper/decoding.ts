import { ModelError } from "@openstbench/core";
import { seededRandom, trimWhitespace } from "@openstbench/core/internal";
// Node's own zlib compresses to other lengths than Python's, which can flip the test for repetition.
import { deflate } from "pako";
import type { Features, Network, Sequences } from "./network.ts";
import { argmax, banTokens, drawToken, logSumExp } from "./sampling.ts";
import type { Tokenizer } from "./tokenizer.ts";

const MOST_COMPRESSION = 2.4;
const LEAST_LOG_PROBABILITY = -1;
const NO_SPEECH_PROBABILITY = 0.6;

export type Model = { readonly network: Network; readonly tokenizer: Tokenizer };

export type WindowToDecode = {
  readonly features: Features;
  readonly prompt: readonly number[];
  /** Sampling depends on this alone, never on the other windows of a batch. */
  readonly seed: number;
};

export type Decoded = {
  /** Without the prompt and the end token. */
  readonly tokens: readonly number[];
  readonly temperature: number;
  readonly avgLogProbability: number;
  readonly compressionRatio: number;
  readonly noSpeechProbability: number;
};

export function compressionRatio(text: string): number {
  const bytes = Buffer.from(text);
  return bytes.length / deflate(bytes).length;
}

export const isSilence = ({ noSpeechProbability, avgLogProbability }: Decoded): boolean =>
  noSpeechProbability > NO_SPEECH_PROBABILITY && avgLogProbability <= LEAST_LOG_PROBABILITY;

/** Whether the text is too repetitive or too unlikely to accept while a higher temperature is left to try. */
export function isDoubtful({ compressionRatio, avgLogProbability, noSpeechProbability }: Decoded): boolean {
  const isUnlikely = avgLogProbability < LEAST_LOG_PROBABILITY;
  if (isUnlikely && noSpeechProbability > NO_SPEECH_PROBABILITY) return false;
  return isUnlikely || compressionRatio > MOST_COMPRESSION;
}

function logProbabilityOf(token: number, logits: Float32Array): number {
  const value = logits[token]! - logSumExp(logits);
  if (!Number.isNaN(value)) return value;
  throw new ModelError({
    problem: "Whisper's output is not a number.",
    remedy: "Check that the checkpoint's weights are intact, or download it again.",
  });
}

/** Decodes windows whose prompts are equally long, a token of each per pass over the weights. */
async function decodeInStep(
  { network, tokenizer }: Model,
  sequences: Sequences,
  windows: readonly WindowToDecode[],
  temperature: number,
  signal: AbortSignal | undefined,
): Promise<Decoded[]> {
  const { ids } = tokenizer;
  const prompts = windows.map((window) => window.prompt);
  const promptLength = prompts[0]!.length;
  const mostTokens = Math.min(network.textPositions / 2, network.textPositions + 1 - promptLength);
  const [atStart, atEnd] = await sequences.feed(prompts, [prompts[0]!.lastIndexOf(ids.start), promptLength - 1]);
  const all = windows.map(({ seed }, index) => ({
    tokens: [] as number[],
    logProbability: 0,
    noSpeechProbability: Math.exp(logProbabilityOf(ids.noSpeech, atStart![index]!)),
    random: seededRandom(seed + Math.round(temperature * 1000) * 0x10001),
  }));

  let open = all;
  let logits = atEnd!;
  for (;;) {
    const continuing: number[] = [];
    for (const [index, sequence] of open.entries()) {
      const row = logits[index]!;
      banTokens(row, sequence.tokens, ids);
      const token = temperature === 0 ? argmax(row) : drawToken(row, temperature, sequence.random());
      sequence.logProbability += logProbabilityOf(token, row);
      if (token !== ids.end && sequence.tokens.push(token) < mostTokens) continuing.push(index);
    }
    if (continuing.length === 0) break;
    signal?.throwIfAborted();
    if (continuing.length < open.length) sequences.keep(continuing);
    open = continuing.map((index) => open[index]!);
    const newest = open.map(({ tokens }) => tokens.slice(-1));
    logits = (await sequences.feed(newest, [0]))[0]!;
  }

  return all.map(({ tokens, logProbability, noSpeechProbability }) => ({
    tokens,
    temperature,
    avgLogProbability: logProbability / (tokens.length + 1),
    compressionRatio: compressionRatio(trimWhitespace(tokenizer.decode(tokens))),
    noSpeechProbability,
  }));
}

/** Decodes each window at one temperature after another until its text is acceptable. The last try is kept anyway. */
export async function decodeWithFallback(
  model: Model,
  windows: readonly WindowToDecode[],
  temperatures: readonly number[],
  signal?: AbortSignal,
): Promise<Decoded[]> {
  const results = new Map<WindowToDecode, Decoded>();
  for (const length of new Set(windows.map(({ prompt }) => prompt.length))) {
    let pending = windows.filter(({ prompt }) => prompt.length === length);
    for (const temperature of temperatures) {
      if (pending.length === 0) break;
      const sequences = model.network.begin(pending.map((window) => window.features));
      const decoded = await decodeInStep(model, sequences, pending, temperature, signal).finally(() =>
        sequences.close(),
      );
      for (const [index, window] of pending.entries()) results.set(window, decoded[index]!);
      pending = pending.filter((_, index) => isDoubtful(decoded[index]!));
    }
  }
  return windows.map((window) => results.get(window)!);
}

/** The likeliest language of a window, and its probability among the languages. */
export async function detectLanguage({ network, tokenizer: { ids } }: Model, features: Features) {
  const sequence = network.begin([features]);
  const [logits] = (await sequence.feed([[ids.start]], [0]).finally(() => sequence.close()))[0]!;
  const languages = logits!.subarray(ids.firstLanguage, ids.firstLanguage + ids.languages.length);
  const best = argmax(languages);
  return { language: ids.languages[best]!, probability: Math.exp(logProbabilityOf(best, languages)) };
}
