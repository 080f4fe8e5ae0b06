import { InputError } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import type { DatasetInputs } from "./inputs.ts";
import { loadSystems } from "./load.ts";

/**
 * What to feed a streaming system. A gap in the test set is refused at once, since a run takes as long as its audio.
 * But a download is not the user's to mend, so its samples without audio are passed over, and named in `withoutAudio`.
 */
export async function loadStreamingSources(inputs: DatasetInputs) {
  const { references, layout } = inputs;
  const { systems, warnings } = await loadSystems(inputs);
  const { samples } = systems[0]!;
  const heard = samples.filter(({ sourceAudio }) => sourceAudio !== undefined);
  const fed = layout && heard.length > 0 ? heard : samples;
  const sources = fed.map(({ id, sourceAudio: audio, references: found, absent, ...more }) => {
    if (audio === undefined) {
      const problem = absent?.sourceAudio?.reason ?? `sample "${id}" has a reference and no source audio`;
      const remedy = layout
        ? `No sample has audio. Check that the download has it, or name its column with ${optionWord("columns", ["source_audio", "NAME"])}.`
        : "Correct the path, or leave the sample out.";
      throw new InputError({ problem, remedy });
    }
    if (references?.length && !found?.length) {
      throw new InputError({ problem: `sample "${id}" has no reference`, remedy: "Give one for each source." });
    }
    return { id, audio, reference: found?.[0], sourceLang: more.sourceLang, targetLang: more.targetLang };
  });
  const withoutAudio = samples.filter(({ sourceAudio }) => sourceAudio === undefined).map(({ id }) => id);
  return { sources, withoutAudio, warnings };
}
