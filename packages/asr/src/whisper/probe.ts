import { concatenated } from "@openstbench/core/internal";
import { type Answers, probeSound } from "@openstbench/runtime/internal";
import type { Model } from "./decoding.ts";
import { spectrogramOf } from "./spectrogram.ts";

/** Every so many values stand for all, so that the answers stay small enough to store. No width is a multiple of it. */
const STRIDE = 97;
const SOME_TOKENS = [400, 264, 1002];

const thinned = (rows: readonly Float32Array[]) => concatenated(rows).filter((_, index) => index % STRIDE === 0);

/** One window through the encoder; two sequences through the decoder, of which the first then ends; and an alignment. */
export async function probeModel({ network, tokenizer: { ids } }: Model): Promise<Answers> {
  const spectrogram = await spectrogramOf(probeSound(3), network.melBands);
  const features = await network.encode(spectrogram.window(0, spectrogram.frames));
  const tokens = [...ids.startSequence("en", "transcribe"), ids.firstTimestamp, ...SOME_TOKENS];
  const sequences = network.begin([features.toReversed(), features]);
  try {
    const together = await sequences.feed([tokens.toReversed(), tokens], [0, tokens.length - 1]);
    sequences.keep([1]);
    const alone = await sequences.feed([SOME_TOKENS.slice(0, 1)], [0]);
    const { scores } = await network.attend(features, tokens);
    return {
      "encoded frames": thinned([features]),
      logits: thinned([...together, ...alone].flat()),
      "attention scores": thinned(scores.flat()),
    };
  } finally {
    sequences.close();
  }
}
