import { type AudioInput, InputError } from "@openstbench/core";
import type { DatasetInputs, Input } from "./inputs.ts";
import { loadSystems } from "./load.ts";

/** What to feed a streaming system. A gap in the test set is refused at once, since a run takes as long as its audio. */
export async function loadStreamingSources(sourceAudio: Input<AudioInput>, references: DatasetInputs["references"]) {
  const { systems, warnings } = await loadSystems({ sourceAudio, references });
  const sources = systems[0]!.samples.map(({ id, sourceAudio: audio, references: found, absent }) => {
    if (audio === undefined) {
      const problem = absent?.sourceAudio?.reason ?? `sample "${id}" has a reference and no source audio`;
      throw new InputError({ problem, remedy: "Correct the path, or leave the sample out." });
    }
    if (references?.length && !found?.length) {
      throw new InputError({ problem: `sample "${id}" has no reference`, remedy: "Give one for each source." });
    }
    return { id, audio, reference: found?.[0] };
  });
  return { sources, warnings };
}
