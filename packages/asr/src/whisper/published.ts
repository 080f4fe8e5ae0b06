import type { AlignmentHead } from "./network.ts";
import { VOCABULARY_SIZES } from "./tokens.ts";

/** OpenAI's models, with the alignment heads (layer:head) that openai-whisper uses. They are not in the checkpoints. */
const ALIGNMENT_HEADS: Readonly<Record<string, string>> = {
  tiny: "2:2 3:0 3:2 3:3 3:4 3:5",
  base: "3:1 4:2 4:3 4:7 5:1 5:2 5:4 5:6",
  small: "5:3 5:9 8:0 8:4 8:7 8:8 9:0 9:7 9:9 10:5",
  medium: "13:15 15:4 15:15 16:1 20:0 23:4",
  "large-v1": "9:19 11:2 11:4 11:17 22:7 22:11 22:17 23:2 23:15",
  "large-v2": `10:12 13:17 16:11 16:12 16:13 17:15 17:16 18:4 18:11 18:19 19:11 21:2 21:3 22:3 22:9 22:12 23:5 23:7
    23:13 25:5 26:1 26:12 27:15`,
  "large-v3": "7:0 10:17 12:18 13:12 16:1 17:14 19:11 21:4 24:1 25:6",
  "large-v3-turbo": "2:4 2:11 3:3 3:6 3:11 3:14",
  "tiny.en": "1:0 2:0 2:5 3:0 3:1 3:2 3:3 3:4",
  "base.en": "3:3 4:7 5:1 5:5 5:7",
  "small.en": "6:6 7:0 7:3 7:8 8:2 8:5 8:7 9:0 9:4 9:8 9:10 10:0 10:1 10:2 10:3 10:6 10:11 11:2 11:4",
  "medium.en": "11:4 14:1 14:12 14:14 15:4 16:0 16:4 16:9 17:12 17:14 18:7 18:10 18:15 20:0 20:3 20:9 20:14 21:12",
};

// On Hugging Face `whisper-large` is the first version, whereas openai-whisper's `large` is the third.
const repositoryOf = (size: string) => `openai/whisper-${size === "large-v1" ? "large" : size}`;

/** From openai-whisper's names to Hugging Face ids. */
export const WHISPER_SIZES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(Object.keys(ALIGNMENT_HEADS).map((size) => [size, repositoryOf(size)])),
  large: repositoryOf("large-v3"),
  turbo: repositoryOf("large-v3-turbo"),
};

export const WHISPER_PINS: Readonly<Record<string, string>> = {
  "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
  "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
  "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
  "openai/whisper-medium": "abdf7c39ab9d0397620ccaea8974cc764cd0953e",
  "openai/whisper-large": "4ef9b41f0d4fe232daafdb5f76bb1dd8b23e01d7",
  "openai/whisper-large-v2": "ae4642769ce2ad8fc292556ccea8e901f1530655",
  "openai/whisper-large-v3": "06f233fe06e710322aca913c1bc4249a0d71fce1",
  "openai/whisper-large-v3-turbo": "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
  "openai/whisper-tiny.en": "87c7102498dcde7456f24cfd30239ca606ed9063",
  "openai/whisper-base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
  "openai/whisper-small.en": "e8727524f962ee844a7319d92be39ac1bd25655a",
  "openai/whisper-medium.en": "2e98eb6279edf5095af0c8dedb36bdec0acd172b",
};

export type PublishedModel = { readonly vocabularySize: number; readonly alignmentHeads: readonly AlignmentHead[] };

/** What is known of a Hugging Face id without downloading it. */
export function publishedModel(id: string | undefined): PublishedModel | undefined {
  const size = Object.keys(ALIGNMENT_HEADS).find((name) => repositoryOf(name) === id?.split("@")[0]);
  if (size === undefined) return undefined;
  const { englishOnly, multilingual, withCantonese } = VOCABULARY_SIZES;
  const pairs = [...ALIGNMENT_HEADS[size]!.matchAll(/(\d+):(\d+)/g)];
  return {
    vocabularySize: size.endsWith(".en") ? englishOnly : size.includes("v3") ? withCantonese : multilingual,
    alignmentHeads: pairs.map(([, layer, head]) => [Number(layer), Number(head)]),
  };
}
