// simulstream's metrics log: a line for each step of each stream, with times in seconds.

import type { Warning } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { type TextStep, textOutputOf } from "../text-output.ts";
import { type Entries, entryOf, recordingName, refuseSharedName } from "./entry.ts";
import { type FileRecord, show } from "./records.ts";

/** How a model's tokens become text: with spaces between them, with nothing, or with a space for each `▁`. */
export const TOKEN_JOINS = ["space", "none", "sentencepiece"] as const;
/** How a simulstream log's tokens become text: with spaces, with nothing, or as SentencePiece's pieces. */
export type TokenJoin = (typeof TOKEN_JOINS)[number];

type Stream = { readonly path: string; readonly steps: FileRecord[] };

const RENDER: Record<TokenJoin, (token: string) => string> = {
  space: (token) => ` ${token}`,
  none: (token) => token,
  sentencepiece: (token) => token.replaceAll("▁", " "),
};

/** Streams may interleave, and an id may be used again: it means the recording of its latest start line. */
function streamsOf(records: readonly FileRecord[], warnings: Warning[]): Map<string, Stream> {
  const byName = new Map<string, Stream>();
  const byId = new Map<string, Stream>();
  for (const record of records) {
    if ("model_loading_time" in record.fields) continue;
    const id = record.name("id");
    if (record.has("metadata") || !byId.has(id)) {
      const path = record.optional("record", "metadata")?.optional("text", "wav_name") ?? id;
      const name = recordingName(path);
      const earlier = byName.get(name);
      if (earlier !== undefined) {
        if (earlier.path !== path) refuseSharedName(record, name);
        const message = "A recording was streamed more than once. Its last stream is scored.";
        warnings.push({ code: "repeated-recording", message, samples: [name] });
      }
      byId.set(id, { path, steps: [] });
      byName.set(name, byId.get(id)!);
    }
    if (!record.has("metadata")) byId.get(id)!.steps.push(record);
  }
  return byName;
}

function guessJoin(streams: readonly Stream[], warnings: Warning[]): TokenJoin {
  const tokens = streams.flatMap(({ steps }) => steps.flatMap((step) => step.texts("generated_tokens")));
  if (tokens.length === 0 || tokens.some((token) => token.includes("▁"))) return "sentencepiece";
  const unspaced = tokens.some((token) => token.startsWith(" ")) || tokens.every((token) => [...token].length <= 1);
  const how = unspaced ? "nothing" : "spaces";
  const message = `The log does not say how its tokens are joined, so they were joined with ${how}. ${optionWord("tokenJoin")} sets it.`;
  warnings.push({ code: "guessed-token-join", message });
  return unspaced ? "none" : "space";
}

function replay({ steps }: Stream, join: TokenJoin) {
  const shown: string[] = [];
  let computeMs = 0;
  const textSteps = steps.map((step): TextStep => {
    const deleted = step.optional("texts", "deleted_tokens") ?? [];
    for (const token of deleted.toReversed()) {
      if (shown.pop() !== token) {
        step.fail(`the deleted token ${show(token)} is not the end of the output`, "Is a line of this stream missing?");
      }
    }
    const generated = step.texts("generated_tokens");
    for (const token of generated) shown.push(token);
    const [heardSeconds, spentSeconds] = [step.number("total_audio_processed"), step.number("computation_time")];
    computeMs += spentSeconds * 1000;
    return {
      deleted: deleted.map(RENDER[join]).join(""),
      text: generated.map(RENDER[join]).join(""),
      delay: heardSeconds * 1000,
      elapsedMs: (heardSeconds + spentSeconds) * 1000,
    };
  });
  return { sourceLength: textSteps.at(-1)?.delay ?? 0, computeMs, ...textOutputOf(textSteps) };
}

export function readSimulstream(records: readonly FileRecord[], { tokenJoin }: { tokenJoin?: TokenJoin }): Entries {
  const warnings: Warning[] = [];
  const streams = streamsOf(records, warnings);
  const join = tokenJoin ?? guessJoin([...streams.values()], warnings);
  const entries = [...streams].map(([id, stream], index) => {
    const trace = { sourceType: "speech", clock: "step", ...replay(stream, join) } as const;
    return entryOf({ index, id, sourceAudio: stream.path, trace });
  });
  return { entries, warnings };
}
