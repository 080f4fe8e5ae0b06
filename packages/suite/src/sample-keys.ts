import { audioDuration } from "@openstbench/audio";
import type { Sample, Skip } from "@openstbench/core";
import { hashFile, sha256 } from "@openstbench/core/internal/node";
import { INPUT_FIELDS, textOf } from "./systems/placeholders.ts";
import type { LiveSystem } from "./systems/system.ts";

const KEY_LENGTH = 24;

const fieldOf = (column: string) => INPUT_FIELDS.find((field) => field.column === column);

function remembered<Value>(find: (path: string) => Promise<Value>): (path: string) => Promise<Value | undefined> {
  const known = new Map<string, Value | undefined>();
  return async (path) => {
    if (!known.has(path)) known.set(path, await find(path).catch(() => undefined));
    return known.get(path);
  };
}

/** What a suite learns of its source clips, each once. A clip that cannot be read has `undefined`. */
export class Clips {
  /** By content, so that moving or downloading a set again sends nothing again. */
  readonly digestOf = remembered((path) => hashFile(path));
  readonly durationMsOf = remembered(async (path) => (await audioDuration(path)).durationMs || undefined);
}

/** Why the test set gives a system nothing to work on, if it does not. That is not held against the system. */
export function lackIn(sample: Sample, { needs }: LiveSystem): Skip | undefined {
  const column = needs.find((name) => textOf(sample, name) === undefined);
  if (column === undefined) return undefined;
  const field = fieldOf(column);
  return {
    skipped: "source-missing",
    reason: (field && sample.absent?.[field.name]?.reason) ?? `the sample has no ${column}`,
  };
}

/** Stands for all that a system is given of a sample. */
export async function keyOf(sample: Sample, { needs, reads }: LiveSystem, clips: Clips): Promise<string> {
  const values: unknown[] = [];
  for (const column of [...new Set(["id", "target_lang", ...needs, ...reads(sample)])].sort()) {
    const text = textOf(sample, column);
    if (text !== undefined) values.push(column, fieldOf(column)?.kind === "clip" ? await clips.digestOf(text) : text);
  }
  return sha256(JSON.stringify(values)).slice(0, KEY_LENGTH);
}
