// Audio of whole recordings. Cutting it takes a recogniser, so it is handed on beside the samples, which wait for it.
import type { AudioInput, Skip, Trace } from "@openstbench/core";
import type { ScoreInputs } from "../inputs.ts";

/** One system's speech for a recording. With the `trace` of a log, `audio` has its pieces, and `text` is what it meant to say. */
export type Track = { readonly audio: AudioInput; readonly trace?: Trace; readonly text?: string };

/** `position` is that of its sample among each system's. */
type Sentence = {
  readonly id: string;
  readonly position: number;
  readonly offsetMs: number;
  readonly durationMs: number;
};

export type UncutRecording = {
  readonly name: string;
  readonly sentences: readonly Sentence[];
  readonly source?: AudioInput;
  readonly tracks: readonly (Track & { readonly system: string })[];
  /** The cut that was asked for, in place of the one for speech. */
  readonly cutting: Pick<ScoreInputs, "resegmenter" | "mweralign" | "latencyUnit">;
};

export const NOT_CUT: Skip = {
  skipped: "not-cut",
  reason: "its recording was not cut; give score() the recordings of loadInputs() along with the systems",
};
