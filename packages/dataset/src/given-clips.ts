// Turns the clips that a program gives, in any form, into the paths, bytes and samples that the readers know.
import { fileURLToPath } from "node:url";
import { InputError, skipForError } from "@openstbench/core";
import { fieldsOfKind, isRecord, refusalIfUrl, toAudioInput } from "@openstbench/core/internal";
import { MissingClip } from "./clip-paths.ts";
import type { NamedInput, ScoreInputs } from "./inputs.ts";

/** A gap, a list of one path and Hugging Face's `{ path, bytes }` are read as a table's cells are. */
const isCell = (item: unknown) =>
  item === undefined || item === null || Array.isArray(item) || (isPlain(item) && ("path" in item || "bytes" in item));

/** Made by `{}`, in this realm or another. */
export const isPlain = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;

async function takeItems(items: readonly (readonly [name: string, item: unknown])[]): Promise<unknown[]> {
  const taken = new Map<unknown, unknown>();
  const all: unknown[] = [];
  for (const [name, item] of items) {
    try {
      if (!taken.has(item)) taken.set(item, isCell(item) ? item : await toAudioInput(item, fileURLToPath));
      all.push(taken.get(item));
    } catch (error) {
      all.push(new MissingClip(name, skipForError(error).reason));
    }
  }
  return all;
}

/** An item that is no clip costs only its sample. An input that is neither a clip nor a collection is refused. */
async function takeClips(input: unknown): Promise<unknown> {
  if (Array.isArray(input)) return takeItems(Array.from(input, (item, index) => [`item ${index + 1}`, item]));
  if (isPlain(input) && typeof input.sampleRate !== "number") {
    const clips = await takeItems(Object.entries(input));
    return Object.fromEntries(Object.keys(input).map((id, index) => [id, clips[index]]));
  }
  const clip = await toAudioInput(input, fileURLToPath).catch((error: InputError) => {
    if (error.fault.skipped !== "undecodable-audio") throw error;
  });
  // It is no clip at all, so the reader says what an input may be.
  if (clip === undefined) return input;
  const refusal = typeof clip === "string" && refusalIfUrl(clip);
  if (refusal) throw new InputError(refusal);
  return clip;
}

const takeNamed = (all: readonly NamedInput<unknown>[]) =>
  Promise.all(all.map(async (named) => ({ ...named, input: await takeClips(named.input) })));

export async function withClipsTaken(inputs: ScoreInputs): Promise<ScoreInputs> {
  const taken: Record<string, unknown> = { ...inputs, tracks: inputs.tracks && (await takeNamed(inputs.tracks)) };
  for (const { input, owner } of fieldsOfKind("clip")) {
    const given = input && taken[input.key];
    if (given) taken[input.key] = await (owner === "system" ? takeNamed(given as NamedInput[]) : takeClips(given));
  }
  return taken;
}
