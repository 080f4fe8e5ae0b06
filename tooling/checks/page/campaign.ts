// An invented campaign that the real engine scores: twelve streaming systems with long names, in two languages.
import type { Sample, System } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { score } from "openstbench";

/** Each has 40 characters, and they differ only in the last two. */
export const NAMES = Array.from({ length: 12 }, (_, at) => `acme-speech-translation-2026-large-fp-${at + 10}`);

const WORDS = {
  de: "der Zug fährt morgens abends Bahnhof Karte wir immer nie Norden Fluss Brücke langsam".split(" "),
  ar: "القطار يغادر صباحا مساء المحطة تذكرة نحن دائما أبدا الشمال النهر الجسر ببطء اليوم".split(" "),
};

/** How many of 20 words each system gets wrong: the last wins in German and the first in Arabic. Pairs in between are level. */
const wrongWords = (system: number, language: string) => {
  const place = language === "de" ? 11 - system : system;
  return place === 0 ? 1 : 3 + 2 * Math.floor((place - 1) / 2);
};

function sampleOf(system: number, language: keyof typeof WORDS, number: number): Sample {
  const [ofSet, ofSystem] = [seededRandom(number), seededRandom(1000 * system + number)];
  const words = Array.from({ length: 20 }, () => WORDS[language][Math.floor(ofSet() * 14)]!);
  const said = words.map((word) => (ofSystem() * 20 < wrongWords(system, language) ? "xxxx" : word));
  const texts = said.map((word, at) => (at === 0 ? word : ` ${word}`));
  // The first word comes late, as it does in a long sentence.
  const delays = texts.map((_, at) => Math.min(12_000, 6000 + 100 * system + 300 * at));
  return {
    id: String(number),
    source: "The train leaves in the morning.",
    references: [words.join(" ")],
    hypothesis: texts.join(""),
    targetLang: language,
    tags: { domain: number % 2 === 0 ? "news" : "chat" },
    trace: { sourceType: "speech", sourceLength: 12_000, clock: "wall", output: { kind: "text", texts, delays } },
  };
}

export const systemOf = (name: string): System => ({
  name,
  samples: Array.from({ length: 240 }, (_, at) => sampleOf(NAMES.indexOf(name), at < 120 ? "de" : "ar", at + 1)),
});

export const campaignOf = (names: readonly string[]) =>
  score({ systems: names.map(systemOf), metrics: ["bleu", "chrf", "laal"], groupBy: ["domain"], draws: 200 });
