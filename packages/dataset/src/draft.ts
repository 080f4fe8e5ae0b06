import type { Sample, SampleField } from "@openstbench/core";
import { MissingClip } from "./clip-paths.ts";

/** A sample that is still being put together. */
export type Draft = { -readonly [Key in keyof Sample]: Sample[Key] };

/** A copy with `over` laid on it. After a spread, V8 would give each sample a shape of its own, and large sets would crawl. */
export const merged = (base: Draft, over?: Draft): Draft => Object.assign({}, base, over);

export const FIELDS = {
  source: "source",
  reference: "references",
  hypothesis: "hypothesis",
  asr_text: "asrText",
  source_audio: "sourceAudio",
  target_audio: "targetAudio",
  emotion: "emotion",
  events: "events",
  source_lang: "sourceLang",
  target_lang: "targetLang",
} as const satisfies Record<string, SampleField>;

export type FieldColumn = keyof typeof FIELDS;

export const isOutputColumn = (name: string | undefined): boolean =>
  name === "hypothesis" || name === "asr_text" || name === "target_audio";

/** Sets a field to a value that its column's converter made. References add up, and a missing clip leaves its reason. */
export function fill(draft: Draft, name: FieldColumn, value: unknown): void {
  if (value === undefined) return;
  const field = FIELDS[name];
  if (value instanceof MissingClip) {
    const skipped = field === "targetAudio" ? "no-output" : "no-source-audio";
    draft.absent = { ...draft.absent, [field]: { skipped, reason: `${value.path}: no such file` } };
  } else if (field === "references" && draft.references !== undefined) {
    draft.references = [...draft.references, ...(value as string[])];
  } else {
    (draft as Record<string, unknown>)[field] = value;
  }
}
