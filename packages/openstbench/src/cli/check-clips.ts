import { audioDuration } from "@openstbench/audio";
import type { AudioInput, ResultWarning, Warning, WorkContext } from "@openstbench/core";
import { fieldsOfKind, reasonOf } from "@openstbench/core/internal";
import { mergeWarnings } from "@openstbench/engine/internal";
import type { ScorePlan } from "../score.ts";

const MOST_NAMED = 10;

/** Why the clip will be skipped, or else the doubts that it will be read with. */
async function inspect(clip: AudioInput): Promise<{ fault?: string; warnings?: readonly Warning[] }> {
  try {
    const { sampleCount, warnings } = await audioDuration(clip);
    return sampleCount === 0 ? { fault: `${clip}: the clip has no samples.` } : { warnings };
  } catch (error) {
    return { fault: reasonOf(error) };
  }
}

/** The clips that the run would read, each once, with the first sample that names it. */
function clipsOf({ evaluation, selected, recognises }: ScorePlan) {
  const read = new Set(
    selected.flatMap(({ metric }) => [...metric.needs, ...metric.reads, ...Object.values(metric.prefers ?? {})]),
  );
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

/** Reads the header of every clip, and warns of those that will be skipped or may be cut off. */
export async function checkClips(plan: ScorePlan, { signal, onProgress }: WorkContext): Promise<ResultWarning[]> {
  const clips = clipsOf(plan);
  const bad: ResultWarning[] = [];
  const doubts: ResultWarning[] = [];
  let done = 0;
  for (const [clip, place] of clips) {
    signal?.throwIfAborted();
    const { fault, warnings = [] } = await inspect(clip);
    if (fault !== undefined) bad.push({ code: "bad-clip", message: fault, ...place });
    for (const warning of warnings) doubts.push({ ...warning, ...place });
    onProgress?.({ task: "checking clips", done: ++done, total: clips.size, unit: "samples" });
  }
  const message = `${bad.length} of ${clips.size} clips cannot be read, and their samples will be skipped.`;
  const named = bad.length <= MOST_NAMED ? bad : [...bad.slice(0, MOST_NAMED), { code: "bad-clip", message }];
  return [...named, ...mergeWarnings(doubts)];
}
