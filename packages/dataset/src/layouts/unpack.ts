// Gives a file to each clip that lies within a larger one, since other programs are handed paths.
import { InputError, type Warning } from "@openstbench/core";
import { counted, fieldsOfKind, groupedBy } from "@openstbench/core/internal";
import { MissingClip } from "../clip-paths.ts";
import { statOf } from "../folder.ts";
import { fill, type MutableSample } from "../mutable-sample.ts";
import { ClipStore } from "./clip-store.ts";
import { type Pack, PackedClip } from "./packed-clip.ts";

/** Unpacks what the store lacks, and gives the way to each clip's file. A damaged pack costs only its own clips. */
async function unpack(pack: Pack, clips: readonly PackedClip[], store: ClipStore) {
  if (statOf(pack.file) === undefined) return () => new MissingClip(pack.file);
  const { contents, save } = store.contentsOf(pack.file);
  const lacking = [...new Set(clips.map(({ place }) => place))].filter((place) => !contents.has(place));
  let problem: string | undefined;
  if (lacking.length > 0) {
    try {
      await pack.unpack(lacking, async (place, bytes) => {
        contents.set(place, bytes?.length ? await store.add(bytes) : null);
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = error.fault.problem;
    }
    await save();
  }
  return ({ place, otherwise }: PackedClip) => {
    const name = contents.get(place);
    if (name === undefined) return new MissingClip(pack.file, problem);
    return name === null ? otherwise() : store.pathOf(name);
  };
}

export async function unpackClips(samples: readonly MutableSample[], folder: string | undefined, warnings: Warning[]) {
  const clipFields = fieldsOfKind("clip");
  const packed = samples.flatMap((sample) =>
    clipFields.flatMap((field) => {
      const clip: unknown = sample[field.name];
      return clip instanceof PackedClip ? [{ sample, field, clip }] : [];
    }),
  );
  const store = new ClipStore(folder);
  const lost = new Map<string, MissingClip>();
  for (const [pack, uses] of groupedBy(packed, ({ clip }) => clip.pack)) {
    const clips = uses.map(({ clip }) => clip);
    const fileOf = await unpack(pack, clips, store);
    for (const { sample, field, clip } of uses) {
      const file = fileOf(clip);
      delete sample[field.name];
      fill(sample, field, file);
      // Files that are not there at all are counted with those of any manifest.
      if (file instanceof MissingClip && file.path === pack.file && statOf(file.path)) lost.set(sample.id, file);
    }
  }
  const [first] = lost.values();
  if (first === undefined) return;
  const message = `Could not unpack the audio of ${counted(lost.size, "sample")}, as in ${first.path}: ${first.problem}.`;
  warnings.push({ code: "unreadable-audio", message, samples: [...lost.keys()] });
}
