import { loadSystems } from "@openstbench/dataset";
import type { LoadedInputs, ScoreInputs } from "./log-inputs.ts";

export type { ScoreInputs } from "./log-inputs.ts";

/** `loadSystems` with streaming logs and long recordings: all that `openstbench score` reads, paired and checked. */
export async function loadInputs(inputs: ScoreInputs): Promise<LoadedInputs> {
  const { logs, textGrids, segments, resegmenter } = inputs;
  if (!(logs?.length || textGrids?.length || segments || resegmenter)) return loadSystems(inputs);
  return (await import("./with-logs.ts")).loadWithLogs(inputs);
}
