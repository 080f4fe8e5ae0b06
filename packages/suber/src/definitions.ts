import type { MetricDefinition } from "@openstbench/core";
import { tokenizerNameFor } from "./tokenizer-names.ts";

const suberWith = (cased: boolean, meaning: string): MetricDefinition<never> => ({
  id: cased ? "suber-cased" : "suber",
  meaning,
  range: "0 and up",
  options: {
    tokenizer: { meaning: "tercom, zh, ja-mecab or ko-mecab (default: the target language's)" },
    asShown: { meaning: "leave out all markup, of which the reference tool scores some as words" },
  },
  chosen: "on-request",
  appliesTo: ({ samples }) => samples.some(({ hypothesisCues }) => hypothesisCues),
  async make(settings, installed) {
    const tokenizer = await installed?.tokenizerNamed(settings.tokenizer ?? tokenizerNameFor(settings.targetLang));
    return (await import("./index.ts")).suberMetric({ ...settings, cased, ...(tokenizer && { tokenizer }) });
  },
});

/** SubER and its cased form, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = [
  suberWith(false, "Edits of subtitles' words and breaks per 100 reference tokens, matched in time"),
  suberWith(true, "SubER with case and punctuation"),
];
