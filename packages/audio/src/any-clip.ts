// The door through which a caller's clip, in any form, becomes the `AudioInput` that all code behind it knows.
import { fileURLToPath } from "node:url";
import { type AudioInput, type AudioLike, type Sample, type Skip, skipForError } from "@openstbench/core";
import { toAudioInput, withAudioInputs } from "@openstbench/core/internal";

/** What is no clip is an `InputError`. */
export const takeClip = (clip: AudioLike): Promise<AudioInput> => toAudioInput(clip, fileURLToPath);

/** Where one bad clip must not cost the others. */
export const takeClipOrSkip = (clip: AudioLike): Promise<{ readonly clip: AudioInput } | Skip> =>
  takeClip(clip).then((taken) => ({ clip: taken }), skipForError);

/** What is no clip leaves its reason in the sample's `absent`. */
export const takeSamples = async (samples: readonly Sample<AudioLike>[]): Promise<Sample[]> =>
  (await withAudioInputs([{ samples }], fileURLToPath))[0]!.samples;
