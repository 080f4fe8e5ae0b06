import { END, PAD, START } from "./network.ts";

export type Cut = { readonly ids: readonly number[]; readonly truncated: boolean };

/** `<s> pieces </s>`. COMET leaves two of the encoder's positions unused here. */
export function singleSequence(pieces: readonly number[], mostIds: number): Cut {
  const room = mostIds - 4;
  return { ids: [START, ...pieces.slice(0, room), END], truncated: pieces.length > room };
}

/** `<s> first </s> </s> second </s>` and so on, cut at the end with no closing token put back. */
export function joinedSequence(parts: readonly Cut[], mostIds: number): Cut {
  const ids = parts.flatMap((part, index) => [
    index === 0 ? START : END,
    ...part.ids.slice(1).filter((id) => id !== PAD),
  ]);
  return { ids: ids.slice(0, mostIds), truncated: ids.length > mostIds || parts.some((part) => part.truncated) };
}
