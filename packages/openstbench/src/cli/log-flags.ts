// The flags for logs, long recordings and latency. Choices are written out, so that parsing flags imports no metric.

import type { LogInputs, NamedPath } from "@openstbench/dataset/internal";
import type { LatencySettings, TokenJoin } from "@openstbench/latency";
import { InvalidArgumentError, Option } from "commander";
import { each, namedInput, once } from "./flag-values.ts";

export type LogFlags = Omit<LogInputs, "logs" | "tracks" | "textGrids"> &
  Pick<LatencySettings, "repairElapsed" | "atdRule" | "wordPoint" | "keepSilence"> & {
    readonly track?: readonly NamedPath[];
    readonly log?: readonly NamedPath[];
    readonly textgrids?: readonly NamedPath[];
    readonly atdSegmentMs?: number;
    readonly useRefLen?: boolean;
  };

/** The type keeps each list complete. */
const choicesOf = <Value extends string | undefined>(choices: Record<NonNullable<Value>, 0>) => Object.keys(choices);

function positiveNumber(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
}

export const trackOption = () =>
  new Option(
    "--track <[name=]path>",
    "a system's speech for whole recordings, on the source's time line: a file or a folder; repeatable",
  ).argParser(each(namedInput));

export const logOptions = (): Option[] => [
  new Option(
    "--log <[name=]file>",
    "a log of SimulEval, simulstream, OmniSTEval or openstbench latency; repeatable",
  ).argParser(each(namedInput)),
  new Option(
    "--segments <file>",
    "where the reference sentences lie in long recordings; outputs are cut into them",
  ).argParser(once),
  new Option(
    "--resegmenter <name>",
    "the cut that quality metrics see (default: soft for a log, min-wer for text, our own for speech)",
  ).choices(choicesOf<LogInputs["resegmenter"]>({ soft: 0, "min-wer": 0 })),
  new Option("--textgrids <[name=]dir>", "word times of a system's speech, for the SpeechAlign metrics").argParser(
    each(namedInput),
  ),
  new Option("--strip-eos", "remove the </s> that ends each output in an old SimulEval log"),
  new Option("--token-join <how>", "how a simulstream log's tokens become text (default: detected)").choices(
    choicesOf<TokenJoin>({ space: 0, none: 0, sentencepiece: 0 }),
  ),
];

export const latencyOptions = (): Option[] => [
  new Option("--latency-unit <unit>", "what is timed and counted (default: auto, the target language's)").choices(
    choicesOf<LatencySettings["unit"]>({ auto: 0, word: 0, char: 0 }),
  ),
  new Option(
    "--keep-silence",
    "count silence that a streaming system emits as speech, as SimulEval and OpenSTBench do",
  ),
  new Option("--repair-elapsed", "apply OmniSTEval's repair to SimulEval's computation-aware times"),
  new Option("--no-use-ref-len", "pace AL, LAAL, AP and YAAL by the output's length, not the reference's"),
  new Option("--atd-rule <name>", "whose ATD to compute (default: standard)").choices(
    choicesOf<LatencySettings["atdRule"]>({ standard: 0, "openstbench-1.2.4": 0, "simuleval-log": 0 }),
  ),
  new Option("--atd-segment-ms <ms>", "the size of the pieces that were fed, for the ATD of 1.2.4 (default: 20)")
    .argParser(positiveNumber)
    .implies({ atdRule: "openstbench-1.2.4" }),
  new Option("--mweralign <version>", "whose minimum-WER cut to make (default: 1.4.0)").choices(
    choicesOf<LatencySettings["mweralign"]>({ "1.4.0": 0, "1.0.1": 0 }),
  ),
  new Option("--word-point <point>", "the moment of a spoken word that SpeechAlign times (default: end)").choices(
    choicesOf<LatencySettings["wordPoint"]>({ start: 0, centre: 0, end: 0 }),
  ),
];

export function logInputsFrom(flags: LogFlags): LogInputs {
  const { log, track, textgrids, segments, resegmenter, mweralign, latencyUnit, stripEos, tokenJoin } = flags;
  return {
    logs: log,
    tracks: track,
    textGrids: textgrids,
    segments,
    resegmenter,
    mweralign,
    latencyUnit,
    stripEos,
    tokenJoin,
  };
}

export function latencySettingsFrom(flags: LogFlags): Omit<LatencySettings, "targetLang"> {
  return {
    unit: flags.latencyUnit,
    repairElapsed: flags.repairElapsed,
    useReferenceLength: flags.useRefLen === false ? false : undefined,
    atdRule: flags.atdRule,
    segmentMs: flags.atdSegmentMs,
    mweralign: flags.mweralign,
    wordPoint: flags.wordPoint,
    keepSilence: flags.keepSilence,
  };
}
