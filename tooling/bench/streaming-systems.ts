// Invented streaming systems with real sentences: WMT22's outputs, written out on wait-k schedules.
import type { Sample, System } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { dataLines } from "../parity/text-cases.ts";

const WORD_MS = 380;

const REAL = { de: ["Online-W", "Online-B", "OpenNMT"], ja: ["NT5", "Online-B", "Online-G"] };

export type Policy = {
  readonly name: string;
  /** Which of the three real systems it takes its sentences from. */
  readonly base: number;
  /** How many source words it waits for. The shorter the wait, the more words it drops. */
  readonly wait: number;
};

function samplesIn(language: keyof typeof REAL, count: number, { base, wait }: Policy): Sample[] {
  const [sources, references, outputs] = [
    "source.en",
    `ref.A.${language}`,
    `hyp.${REAL[language][base]}.${language}`,
  ].map((file) => dataLines(`wmt22/en-${language}/${file}`));
  const random = seededRandom(100 * base + wait);
  return Array.from({ length: count }, (_, at): Sample => {
    const line = at % sources!.length;
    const pieces = language === "ja" ? [...outputs![line]!] : outputs![line]!.split(/(?= )/);
    const texts = pieces.filter((_, piece) => piece === 0 || random() > 0.3 / wait ** 2);
    const sourceLength = WORD_MS * sources![line]!.split(" ").length;
    const delays = texts.map((_, piece) =>
      Math.min(sourceLength, Math.round(wait * WORD_MS + (piece / texts.length) * sourceLength)),
    );
    const output = { kind: "text", texts, delays, elapsedMs: delays.map((delayMs) => delayMs + 120) } as const;
    return {
      id: String(at + 1),
      source: sources![line],
      references: [references![line]!],
      hypothesis: texts.join(""),
      sourceLang: "en",
      targetLang: language,
      tags: { length: sourceLength < 5000 ? "short" : "long" },
      trace: { sourceType: "speech", sourceLength, clock: "wall", output },
    };
  });
}

/** Each has `count` samples, half into German and half into Japanese. */
export const streamingSystems = (policies: readonly Policy[], count: number): System[] =>
  policies.map((policy) => ({
    name: policy.name,
    samples: (["de", "ja"] as const).flatMap((language) => samplesIn(language, count / 2, policy)),
  }));

/** Three systems at four settings, with names of 40 characters that share a beginning. */
export const TWELVE: readonly Policy[] = ["large", "basic", "small"].flatMap((size, base) =>
  [2, 3, 5, 9].map((wait) => ({ name: `acme-speech-translation-2026-${size}@wait${wait}`, base, wait })),
);
