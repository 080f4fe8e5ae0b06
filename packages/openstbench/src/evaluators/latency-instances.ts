import type { Sample } from "@openstbench/core";
import { formatLogLine, type LatencySettings } from "@openstbench/latency";

/** What the agent made of one source. The lists have an item for each word, character or piece of speech. */
export type LatencyInstance = {
  readonly index: number;
  readonly id: string;
  /** The path of the source, if it was given as one. */
  readonly source?: string;
  readonly sourceLength?: number;
  readonly reference?: string;
  /** The text, or the path of the speech. Empty if there is none. */
  readonly prediction: string;
  /** The text, or the agent's own transcript of its speech. */
  readonly predictionText?: string;
  readonly predictionLength: number;
  readonly delays: readonly number[];
  readonly elapsed: readonly number[];
  /** Empty for text. */
  readonly durations: readonly number[];
  /** Why the sample failed. */
  readonly error?: string;
};

const pathOf = (audio: unknown) => (typeof audio === "string" ? audio : undefined);

/** Read from the sample's line of the log, so that the two cannot differ. */
export function instanceOf(sample: Sample, index: number, unit: LatencySettings["unit"]): LatencyInstance {
  const { id, trace, targetLang } = sample;
  const line = formatLogLine({ index, id, trace, targetLang, targetAudio: pathOf(sample.targetAudio) }, { unit });
  const { prediction, delays, elapsed, durations = [] } = JSON.parse(line);
  return {
    index,
    id,
    source: pathOf(sample.sourceAudio),
    sourceLength: trace?.sourceLength,
    reference: sample.references?.[0],
    prediction,
    predictionText: sample.hypothesis,
    predictionLength: delays.length,
    delays,
    elapsed,
    durations,
    error: sample.absent?.trace?.reason,
  };
}
