import { expect, test } from "vitest";
import { compressionRatio, decodeWithFallback } from "./decoding.ts";
import type { Network } from "./network.ts";
import { drawToken } from "./sampling.ts";
import { loadTokenizer, splitIntoCharacters } from "./tokenizer.ts";

const tokenizer = await loadTokenizer(51865);
const { ids } = tokenizer;

/** A window's features are two numbers: how many times it says " the", and how sure it is of each token. */
function reciter(batches: number[]) {
  const begin: Network["begin"] = (windows) => {
    let open = [...windows];
    let step = -1;
    batches.push(open.length);
    const logitsOf = ([repeats, certainty]: Float32Array) => {
      const logits = new Float32Array(ids.size);
      logits[step === 0 ? ids.firstTimestamp : step <= repeats! ? 264 : ids.end] = certainty!;
      return logits;
    };
    return {
      async feed(_, positions) {
        step++;
        return positions.map(() => open.map(logitsOf));
      },
      keep(indices) {
        open = indices.map((index) => open[index]!);
      },
      close() {},
    };
  };
  return { tokenizer, network: { textPositions: 448, begin } as Network };
}

const windowOf = (repeats: number, certainty: number, history: number[] = []) => ({
  features: Float32Array.of(repeats, certainty),
  prompt: [...history, ...ids.startSequence("en", "transcribe")],
  seed: 0,
});

test("only repetitive and unlikely windows are tried again, and the last try is kept", async () => {
  const batches: number[] = [];
  const windows = [windowOf(2, 40), windowOf(30, 40), windowOf(3, 9), windowOf(1, 40, [ids.startOfPrevious, 264])];
  const [sure, repetitive, unlikely, prompted] = await decodeWithFallback(reciter(batches), windows, [0, 0.2, 0.4]);
  expect(sure).toMatchObject({ temperature: 0, tokens: [ids.firstTimestamp, 264, 264] });
  expect(prompted).toMatchObject({ temperature: 0, tokens: [ids.firstTimestamp, 264] });
  expect([repetitive!.temperature, repetitive!.tokens.length, unlikely!.temperature]).toEqual([0.4, 31, 0.4]);
  expect(batches).toEqual([3, 2, 2, 1]);
});

test("a window ends after 224 tokens", async () => {
  const [endless] = await decodeWithFallback(reciter([]), [windowOf(1000, 40)], [0]);
  expect(endless!.tokens).toHaveLength(224);
});

test("sampling follows the softmax at the temperature", () => {
  const logits = Float32Array.of(0, -Infinity, Math.log(3)); // At 0.5 the odds are 1 : 0 : 9.
  expect([0, 0.099, 0.101, 0.999].map((uniform) => drawToken(logits, 0.5, uniform))).toEqual([0, 0, 2, 2]);
});

test("compression is that of Python's zlib", () => {
  const text = "I don't know what to do, I don't know what to say, I don't know what to do about the day";
  expect(compressionRatio(text)).toBe(text.length / 55); // Node 20's zlib gives 57 bytes.
});

test("tokens are grouped into whole characters as in openai-whisper's own test", () => {
  const groups = splitIntoCharacters(tokenizer, [8404, 871, 287, 6, 246, 526, 3210, 20378]);
  expect(groups.map(({ word }) => word)).toEqual([" elle", " est", " l", "'", "\ufffd", "é", "rit", "oire"]);
});
