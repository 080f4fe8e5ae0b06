// Callers give a clip in any form, and metrics, plugins and recognisers get only an `AudioInput`.
// The comments here are plain ones, which stay out of the types that every user of BLEU installs.
import { InputError, messageOf } from "./errors.ts";
import { fieldsOfKind } from "./fields.ts";
import { skipForError } from "./measure.ts";
import type { AudioInput, AudioLike, Sample, System } from "./sample.ts";

// Node's `fileURLToPath`, which is handed in because this package also runs in a browser.
type PathOf = (url: string) => string;

// Unlike `instanceof`, this knows a value that was made in another realm, such as Jest's sandbox.
const kindOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

const inThisRealm = <View>(Type: new (...place: [ArrayBufferLike, number, number]) => View, view: Uint8Array) =>
  view instanceof Type ? view : new Type(view.buffer, view.byteOffset, view.length);

const URL_REFUSAL = {
  skipped: "unreadable-audio",
  problem: "the clip's URL is not a file: URL, and nothing is fetched",
  remedy: "Download the clip, and give its path, its bytes or a Blob.",
};

// Why there is no such file, if the path is in truth a URL.
export const refusalIfUrl = (path: string) =>
  /^(?!file:)(\w[\w+.-]+:\/\/|data:|blob:)/i.test(path) ? URL_REFUSAL : undefined;

// Throws an `InputError` for what is no clip. Any string but a file URL stays as it is, since a plugin may have its
// own way to read one.
export async function toAudioInput(clip: unknown, pathOf: PathOf): Promise<AudioInput> {
  const { href, samples, sampleRate, size, arrayBuffer } = Object(clip);
  try {
    if (/^file:\//i.test(typeof clip === "string" ? clip : href)) return pathOf(href ?? clip);
    if (typeof clip === "string") return clip;
    if (kindOf(clip) === "Uint8Array") return inThisRealm(Uint8Array, clip as Uint8Array);
    if (kindOf(clip).endsWith("ArrayBuffer")) return new Uint8Array(clip as ArrayBuffer);
    if (samples instanceof Float32Array) return clip as AudioInput;
    if (kindOf(samples) === "Float32Array") return { samples: inThisRealm(Float32Array, samples), sampleRate };
    if (size >= 0 && arrayBuffer) return new Uint8Array(await arrayBuffer.call(clip));
  } catch (cause) {
    const problem = `the audio cannot be read (${messageOf(cause)})`;
    throw new InputError({ ...URL_REFUSAL, problem, remedy: "Give its path or its bytes." }, { cause });
  }
  throw new InputError(
    href
      ? URL_REFUSAL
      : {
          skipped: "undecodable-audio",
          problem: "the clip is neither a path, the bytes of a file, nor samples with their rate",
          remedy: "Give a path, a file URL, a Blob, a file's bytes, or { samples: Float32Array, sampleRate }.",
        },
  );
}

const CLIPS = fieldsOfKind("clip");

// What is no clip leaves its reason in `absent`. One that systems or samples share is read once.
export async function withAudioInputs<Given extends Pick<System<AudioLike>, "samples">>(
  systems: readonly Given[],
  pathOf: PathOf,
): Promise<(Omit<Given, "samples"> & { samples: Sample[] })[]> {
  const known = new Map<unknown, AudioInput>();
  const taken = [];
  for (const system of systems) {
    const samples: Sample[] = [];
    for (let sample of system.samples) {
      for (const { name, owner } of CLIPS) {
        const given = sample[name];
        if (given === undefined) continue;
        try {
          const clip = known.get(given) ?? (await toAudioInput(given, pathOf));
          known.set(given, clip);
          if (clip !== given) sample = { ...sample, [name]: clip };
        } catch (error) {
          const { skipped, reason } = skipForError(error);
          const skip = { skipped: owner === "system" ? skipped : `source-${skipped}`, reason };
          sample = { ...sample, [name]: undefined, absent: { ...sample.absent, [name]: skip } };
        }
      }
      samples.push(sample as Sample);
    }
    taken.push({ ...system, samples });
  }
  return taken;
}
