import type { CutMethod, SampleWith, SpeechOutput, TextOutput, Trace, Warning } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { playbackOf, repairElapsed } from "../clocks.ts";
import { cuesOf, heardOutput, stutters, withComputation } from "../heard.ts";
import { type LatencyUnit, pieceOfEachUnit, splitUnits, textOf } from "../units.ts";
import { firstAtLeast } from "./atd.ts";
import { latencyWord, type Settings } from "./settings.ts";

/** Ends the measuring of one sample. Not an `Error`: it is frequent, always caught, and needs no stack. */
export class NoValue {
  readonly skipped: string;
  readonly reason: string;
  constructor(skipped: string, reason: string) {
    this.skipped = skipped;
    this.reason = reason;
  }
}

/** The unit that settings ask for, or `undefined` where it is left to the log. */
export function unitFor({ unit = "auto", targetLang }: Pick<Partial<Settings>, "unit" | "targetLang">) {
  if (unit !== "auto") return unit;
  return targetLang ? languagePolicy(targetLang).latencyUnit : undefined;
}

/** The text that a cut gave a sentence. A log that came already cut is OmniSTEval's, whose cut is the soft one. */
export function outputOfCut({ output, sentence }: Trace, cut: CutMethod): Trace["output"] | undefined {
  if (sentence?.cut === cut || (sentence?.cut === "given" && cut === "soft")) return output;
  return sentence?.otherCuts?.[cut];
}

/** A spoken unit: the piece that holds it, and how far into that piece it lies. */
export type SpokenUnit = { readonly piece: number; readonly withinMs: number };

const UNSPACED_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{8}/u;

/** One sample as one metric sees it. Asking for something that the sample lacks throws `NoValue`. */
export class Instance {
  readonly warnings: Warning[] = [];
  readonly trace: Trace;
  readonly unit: LatencyUnit;
  readonly sample: SampleWith<"trace">;
  readonly output: Trace["output"];
  readonly settings: Settings;
  readonly aware: boolean;
  /** Set where `output` is speech as it was heard, and not as it was logged: the rule that found its silence. */
  readonly silenceRule: string | undefined;
  readonly #logged: Trace["output"];

  /** `pieceMs` is the longest piece of speech as it was heard. */
  constructor(
    sample: SampleWith<"trace">,
    logged: Trace["output"],
    settings: Settings,
    aware: boolean,
    pieceMs = Infinity,
  ) {
    this.sample = sample;
    this.settings = settings;
    this.aware = aware;
    this.trace = sample.trace;
    this.unit = unitFor(settings) ?? (logged.kind === "text" ? logged.loggedUnit : undefined) ?? "word";
    this.#logged = this.output = logged;
    if (logged.kind !== "speech" || logged.heard === undefined || settings.keepSilence) return;
    this.silenceRule = logged.heard.rule;
    this.output = heardOutput(logged, aware ? this.#elapsedOf(logged) : undefined, pieceMs);
  }

  warn(code: string, message: string): void {
    if (!this.warnings.some((warning) => warning.code === code)) this.warnings.push({ code, message });
  }

  get sourceLength(): number {
    const { sourceLength } = this.trace;
    if (sourceLength === undefined) throw new NoValue("no-source-length", "the log does not give the source's length");
    if (sourceLength === 0) throw new NoValue("empty-source", "the source has no length");
    return sourceLength;
  }

  /** Leaves a sample with no output unscored, so that silence never counts as speed. */
  requireOutput(): void {
    const units = this.output.kind === "text" ? pieceOfEachUnit(this.output, this.unit) : this.output.delays;
    if (units.length > 0) return;
    const unspoken = this.trace.sentence && this.sample.absent?.targetAudio;
    if (unspoken) throw new NoValue("empty-output", unspoken.reason);
    const isSilent = this.output.kind === "speech" && this.#logged.delays.length > 0;
    throw new NoValue("empty-output", `the system emitted ${isSilent ? "only silence" : "nothing"}`);
  }

  get speech(): SpeechOutput {
    if (this.output.kind === "speech") return this.output;
    throw new NoValue("not-speech-output", "this metric is for speech output");
  }

  /** The time of each piece: its delay, or in a computation-aware metric its elapsed time. */
  pieceTimes(): readonly number[] {
    if (!this.aware) return this.output.delays;
    return this.silenceRule === undefined ? this.#elapsedOf(this.output) : this.output.elapsedMs!;
  }

  /** When the last speech has been played. SimulEval plays from the delays in its computation-aware forms too. */
  endOfPlayback(): number {
    const { endMs } = playbackOf(this.speech);
    if (!this.aware || this.settings.keepSilence) return endMs;
    const logged = this.#logged as SpeechOutput;
    const elapsedMs = this.#elapsedOf(logged);
    if (this.silenceRule === undefined) return playbackOf(logged, elapsedMs).endMs;
    return withComputation(logged, elapsedMs)(endMs, "end");
  }

  /** The length of each wait in the playback. */
  gaps(): number[] {
    if (this.silenceRule !== undefined && stutters(this.#logged as SpeechOutput)) {
      const message = `Playback also waited for spells too short to count as silence (${this.silenceRule}). ${latencyWord("keepSilence", true)} counts them.`;
      this.warn("short-waits", message);
    }
    return playbackOf(this.speech).gapsMs;
  }

  #elapsedOf(output: Trace["output"]): readonly number[] {
    const { trace } = this;
    const { elapsedMs = [] } = output;
    if (this.settings.repairElapsed) {
      const stored = output.repairedElapsedMs;
      if (trace.clock === "cumulative") return stored ?? repairElapsed(output.delays, elapsedMs);
      const message = "The repair is for SimulEval's elapsed times. Those of this log were left as they are.";
      this.warn("not-repaired", message);
    } else if (trace.clock === "cumulative" && trace.sentence !== undefined) {
      const remedy = `${latencyWord("repairElapsed", true)} charges each word only its own, as OmniSTEval does.`;
      this.warn("cumulative-clock", `SimulEval's elapsed times add up all computation since the talk began. ${remedy}`);
    }
    return elapsedMs;
  }

  /** Turns one value per piece into one per unit. A piece of speech is a unit. */
  perUnit(values: readonly number[]): readonly number[] {
    if (this.output.kind === "speech") return values;
    this.checkUnit(this.output);
    return pieceOfEachUnit(this.output, this.unit).map((piece) => values[piece]!);
  }

  times(): readonly number[] {
    return this.perUnit(this.pieceTimes());
  }

  private checkUnit(output: TextOutput): void {
    if (this.unit === "char") return;
    if (output.loggedUnit === "char") {
      throw new NoValue(
        "timed-by-character",
        `the log times characters, not words; use ${latencyWord("unit", "char")}`,
      );
    }
    if (this.settings.unit === "auto" && UNSPACED_RUN.test(textOf(output))) {
      const remedy = `Give ${optionWord("targetLang")}, or ${latencyWord("unit", "char")}.`;
      this.warn("unspaced-text", `Latency was counted in words, in a script that has no spaces. ${remedy}`);
    }
  }

  /** The length of the first reference, which may be 0, or `outputLength` where none is used. */
  referenceLength(outputLength: number, count: (reference: string, unit: LatencyUnit) => number): number {
    if (!this.settings.useReferenceLength) return outputLength;
    const reference = this.sample.references?.[0]?.trim();
    if (reference === undefined) {
      this.warn("no-reference-length", "With no reference, the ideal pace was taken from the output's own length.");
      return outputLength;
    }
    const length = reference === "" ? 0 : count(reference, this.unit);
    if (this.unit === "word" && length !== splitUnits(reference, "word").length) {
      const cause = "As in published figures, only plain spaces divide a reference's words";
      const effect = "no-break or doubled spaces, tabs and line breaks change its length";
      this.warn("reference-spacing", `${cause}, so ${effect}.`);
    }
    return length;
  }

  /** Places the words of the sample's audio in its pieces. Characters share their word's time evenly. */
  spokenUnits(): SpokenUnit[] {
    const { delays, durationsMs } = this.speech;
    const endsInFile = cuesOf(this.speech).map(({ inClipMs }, i) => inClipMs + durationsMs[i]!);
    const point = { start: 0, centre: 0.5, end: 1 }[this.settings.wordPoint];
    const offsets = (this.sample.wordTimes ?? []).flatMap(({ word, startMs, endMs }) =>
      splitUnits(word, this.unit).map((_, i, all) => startMs + ((endMs - startMs) * (i + point)) / all.length),
    );
    if (offsets.length === 0) throw new NoValue("no-words", "no word was found in the audio");
    if (!offsets.every(Number.isFinite)) throw new NoValue("bad-word-times", "a word's time is not a number");
    offsets.sort((a, b) => a - b);
    if (offsets.at(-1)! > endsInFile.at(-1)! + 500) {
      this.warn("words-past-audio", "Word times run past the end of the logged audio. Are they those of this run?");
    }
    return offsets.map((offset) => {
      const piece = Math.min(firstAtLeast(endsInFile, offset), delays.length - 1);
      const duration = durationsMs[piece]!;
      return { piece, withinMs: Math.min(Math.max(offset - (endsInFile[piece]! - duration), 0), duration) };
    });
  }
}
