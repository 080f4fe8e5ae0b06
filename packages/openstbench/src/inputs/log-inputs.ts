import type { DatasetInputs, LoadedSystems } from "@openstbench/dataset";
import type { LatencySettings, TokenJoin } from "@openstbench/latency";

/** A file or folder of one system. Inputs with the same name are one system. */
export type NamedPath = { readonly name?: string; readonly input: string };

export type LogInputs = {
  /** Streaming logs, or folders that hold an `instances.log`. Each one's format is told from its content. */
  readonly logs?: readonly NamedPath[];
  /** The segmentation of long recordings. Logs, hypotheses and transcripts are then cut into the references' sentences. */
  readonly segments?: string;
  /** The cut that quality metrics see. By default `soft` for a log and `min-wer` for text. */
  readonly resegmenter?: "soft" | "min-wer";
  /** The version of mweralign whose minimum-WER cut is made. */
  readonly mweralign?: LatencySettings["mweralign"];
  /** The unit in which long recordings are cut. By default the one that our own logs were recorded with. */
  readonly latencyUnit?: LatencySettings["unit"];
  /** Folders with a TextGrid for each clip of a system's speech, for the SpeechAlign metrics. */
  readonly textGrids?: readonly NamedPath[];
  /** Removes the `</s>` that ends each output in a log of SimulEval 1.0. */
  readonly stripEos?: boolean;
  /** How the tokens of a simulstream log are joined. By default it is told from them. */
  readonly tokenJoin?: TokenJoin;
};

export type ScoreInputs = DatasetInputs & LogInputs;

export type LoadedInputs = LoadedSystems & {
  /** The settings that the latency metrics must share with the reading of the logs. */
  readonly latency?: Pick<LatencySettings, "unit" | "mweralign">;
};
