// Subtitles made of real systems' translations: WMT22's, and for Korean FLORES's.
import { subtitled, type Texts } from "./subtitle-files.ts";
import { dataLines } from "./text-cases.ts";

const FILES = {
  de: ["wmt22/en-de", "ref.A.de", "hyp.Online-B.de"],
  zh: ["wmt22/en-zh", "ref.A.zh", "hyp.Online-G.zh"],
  ja: ["wmt22/en-ja", "ref.A.ja", "hyp.NT5.ja"],
  ko: ["flores-ko-th/en-ko", "ref.ko", "hyp.google.ko"],
} as const;

export type Language = keyof typeof FILES;

export const LANGUAGES = Object.keys(FILES) as Language[];

export type Recording = {
  readonly language: Language;
  readonly sentences: number;
  readonly pauses: number;
  readonly mess: number;
  readonly seed: number;
};

/** The seed also chooses where in the test set the sentences begin. */
export function recordingOf({ sentences, seed, ...style }: Recording): Texts {
  const [folder, ...names] = FILES[style.language];
  const [references = [], hypotheses = []] = names.map((name) => dataLines(folder, name));
  const pairs = Array.from({ length: sentences }, (_, i) => {
    const line = (seed * 37 + i) % references.length;
    return { reference: references[line]!, hypothesis: hypotheses[line]! };
  });
  return subtitled(pairs, style, seed);
}
