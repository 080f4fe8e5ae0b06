import type { Erasure, TextOutput } from "@openstbench/core";
import { isSpace } from "./units.ts";

/** One step of a system that writes text: it takes `deleted` off the end, then appends `text` with no separator. */
export type TextStep = {
  readonly deleted?: string;
  readonly text: string;
  readonly delay: number;
  readonly elapsedMs?: number;
};

type Piece = { text: string; readonly step: TextStep };

/** Removes up to `length` UTF-16 units from the end, and returns them. */
function erase(pieces: Piece[], length: number): string {
  let erased = "";
  for (let last = pieces.at(-1); last !== undefined && erased.length < length; last = pieces.at(-1)) {
    const kept = Math.max(0, last.text.length - (length - erased.length));
    erased = last.text.slice(kept) + erased;
    if (kept === 0) pieces.pop();
    else last.text = last.text.slice(0, kept);
  }
  return erased;
}

/** Plays a system's steps, and gives the text that remains, with its times, and what was taken back. */
export function textOutputOf(steps: readonly TextStep[]): { output: TextOutput; erasures: Erasure[] } {
  const pieces: Piece[] = [];
  const erasures: Erasure[] = [];
  for (const step of steps) {
    const erased = erase(pieces, step.deleted?.length ?? 0);
    if (erased !== "") {
      erasures.push({ text: erased, delay: step.delay });
      const before = pieces.at(-1)?.text.slice(-1) ?? " ";
      if (!isSpace(before) && !isSpace(erased.charAt(0))) pieces.push({ text: "", step });
    }
    if (step.text !== "") pieces.push({ text: step.text, step });
  }
  const aware = steps.length > 0 && steps.every((step) => step.elapsedMs !== undefined);
  const output: TextOutput = {
    kind: "text",
    texts: pieces.map(({ text }) => text),
    delays: pieces.map(({ step }) => step.delay),
    ...(aware && { elapsedMs: pieces.map(({ step }) => step.elapsedMs!) }),
  };
  return { output, erasures };
}
