import { InputError } from "@openstbench/core";
import type { DatasetInputs } from "./inputs.ts";
import { loadSystems } from "./load.ts";

/** What to feed a streaming system. A gap in the test set is refused at once, since a run takes as long as its audio. */
export async function loadStreamingSources(inputs: DatasetInputs) {
  const { references } = inputs;
  const { systems, warnings } = await loadSystems(inputs);
  const sources = systems[0]!.samples.map(({ id, sourceAudio: audio, references: found, absent, ...more }) => {
    if (audio === undefined) {
      const problem = absent?.sourceAudio?.reason ?? `sample "${id}" has a reference and no source audio`;
      throw new InputError({ problem, remedy: "Correct the path, or leave the sample out." });
    }
    if (references?.length && !found?.length) {
      throw new InputError({ problem: `sample "${id}" has no reference`, remedy: "Give one for each source." });
    }
    return { id, audio, reference: found?.[0], sourceLang: more.sourceLang, targetLang: more.targetLang };
  });
  return { sources, warnings };
}
