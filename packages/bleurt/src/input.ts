import type { BertSequence } from "@openstbench/runtime/internal";

const MOST_IDS = 512;
const MOST_PIECES = MOST_IDS - 3;

/**
 * `[CLS] reference [SEP] hypothesis [SEP]`. Over the limit, the longer text loses pieces from its end, and on a tie the
 * hypothesis does.
 */
export function pairSequence(
  reference: readonly number[],
  hypothesis: readonly number[],
  { start, separator }: { readonly start: number; readonly separator: number },
): BertSequence & { readonly truncated: boolean } {
  const referenceRoom = Math.max(Math.ceil(MOST_PIECES / 2), MOST_PIECES - hypothesis.length);
  const first = [start, ...reference.slice(0, referenceRoom), separator];
  const second = [...hypothesis.slice(0, MOST_IDS - first.length - 1), separator];
  return {
    ids: [...first, ...second],
    types: [...first.map(() => 0), ...second.map(() => 1)],
    truncated: reference.length + hypothesis.length > MOST_PIECES,
  };
}
