import type { Sample, Warning } from "@openstbench/core";
import { shareWith, type Texts } from "./texts.ts";

const TOKENISATIONS = [
  // The mark also stands inside special tokens, such as <｜end▁of▁sentence｜>.
  { pattern: /@@ |▁(?![^\s<>]{0,40}>)/, share: 0.2, sign: "they hold subword marks" },
  // A whole talk has a stray space somewhere. A tokeniser leaves no comma on its word.
  { pattern: /^(?!.*\p{L}, ).*(\S \.$| , )/su, share: 0.5, sign: "punctuation stands apart from its word" },
];

export function tokenised(samples: readonly Sample[], { title, of }: Texts): Warning[] {
  const texts = samples.flatMap((sample) => of(sample) || []);
  const found = TOKENISATIONS.find(({ pattern, share }) => shareWith(pattern, texts) > share);
  if (found === undefined) return [];
  const message = `${title} look tokenised: ${found.sign}. Detokenise them, or the scores will not compare with published ones.`;
  return [{ code: "tokenised-text", message }];
}
