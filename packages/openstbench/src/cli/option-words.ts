// How the command line spells the options that the libraries' messages name.
import { ALL_FIELDS, COLUMNS, type OptionName, type SampleField } from "@openstbench/core/internal";

const FLAGS_OF_FIELDS = Object.fromEntries(
  ALL_FIELDS.flatMap(({ name, input }) => (input ? [[name, input.flag.split(" ")[0]]] : [])),
) as Record<
  Exclude<SampleField, "trace" | "wordTimes" | "hypothesisCues" | "referenceCues" | "wholeSubtitles">,
  string
>;

export const COMMAND_LINE_WORDS: Readonly<Record<OptionName, string>> = {
  ...FLAGS_OF_FIELDS,
  allow: "--allow",
  asrTexts: "--asr-text",
  chunkMs: "--chunk-size",
  clipFolder: "--out",
  columns: "--column",
  encoding: "--encoding",
  glossary: "--glossary",
  hypotheses: "--hypothesis",
  hypothesisCues: "--hypothesis as SubRip or WebVTT",
  inlineEvents: "--inline-events",
  keepSilence: "--keep-silence",
  labels: "--label",
  latencyUnit: "--latency-unit",
  layout: "--layout",
  limit: "--limit",
  logs: "--log",
  manifest: "the argument of score, or --source of latency",
  metricOptions: "--set",
  models: "--model",
  pairByTime: "--metrics with only those, such as suber",
  normalizeAsr: "--normalize-asr",
  pairInOrder: "--pair-in-order",
  plugins: "--plugin",
  pull: '"openstbench models pull"',
  python: "--python",
  referenceCues: "--reference as SubRip or WebVTT",
  repairElapsed: "--repair-elapsed",
  resampleBy: "--resample-by",
  resegmenter: "--resegmenter",
  segments: "--segments",
  split: "--split",
  startWorker: '"openstbench worker"',
  stripEos: "--strip-eos",
  textNorm: "--text-norm",
  tokenJoin: "--token-join",
  trace: "--log",
  tracks: "--track",
  url: "--queue",
  wholeSubtitles: "--hypothesis and --reference as SubRip or WebVTT",
  wordTimes: "--target-audio",
};

/** `bench` takes from its suite file what `score` takes from flags, and `serve` from a request. */
export async function wordsOfCommand(name: string) {
  if (name === "bench") return { ...COMMAND_LINE_WORDS, ...(await import("@openstbench/suite/internal")).SUITE_WORDS };
  if (name !== "serve") return COMMAND_LINE_WORDS;
  return {
    ...COMMAND_LINE_WORDS,
    ...COLUMNS,
    columns: "columns",
    normalizeAsr: "normalize_asr",
    resampleBy: "resample_by",
    textNorm: "text_norm",
  };
}
