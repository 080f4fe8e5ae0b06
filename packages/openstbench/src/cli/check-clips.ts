import { audioDuration } from "@openstbench/audio";
import type { AudioInput, ResultWarning, WorkContext } from "@openstbench/core";
import { fieldsOfKind, reasonOf } from "@openstbench/core/internal";
import type { ScorePlan } from "../score.ts";

const MOST_NAMED = 10;

async function faultOf(clip: AudioInput): Promise<string | undefined> {
  try {
    return (await audioDuration(clip)).sampleCount === 0 ? `${clip}: the clip has no samples.` : undefined;
  } catch (error) {
    return reasonOf(error);
  }
}

/** The clips that the run would read, each once, with the first sample that names it. */
function clipsOf({ evaluation, selected, recognises }: ScorePlan) {
  const read = new Set(selected.flatMap(({ metric }) => [...metric.needs, ...metric.reads]));
  if (recognises) read.add("targetAudio");
  const clips = new Map<AudioInput, Pick<ResultWarning, "system" | "samples">>();
  for (const { name: field, owner } of fieldsOfKind("clip").filter(({ name }) => read.has(name))) {
    for (const { name, samples } of evaluation.systems) {
      for (const { id, [field]: clip } of samples) {
        if (clip === undefined || clips.has(clip)) continue;
        clips.set(clip, { system: owner === "system" ? name : undefined, samples: [id] });
      }
    }
  }
  return clips;
}

/** Reads the header of every clip, and warns of those that will be skipped. */
export async function checkClips(plan: ScorePlan, { signal, onProgress }: WorkContext): Promise<ResultWarning[]> {
  const clips = clipsOf(plan);
  const warnings: ResultWarning[] = [];
  let done = 0;
  for (const [clip, place] of clips) {
    signal?.throwIfAborted();
    const message = await faultOf(clip);
    if (message !== undefined) warnings.push({ code: "bad-clip", message, ...place });
    onProgress?.({ task: "checking clips", done: ++done, total: clips.size, unit: "samples" });
  }
  if (warnings.length <= MOST_NAMED) return warnings;
  const message = `${warnings.length} of ${clips.size} clips cannot be read, and their samples will be skipped.`;
  return [...warnings.slice(0, MOST_NAMED), { code: "bad-clip", message }];
}
