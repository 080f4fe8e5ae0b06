import { InputError } from "@openstbench/core";
import { splitOnWhitespace } from "@openstbench/core/internal";

/** The search for shifts grows with up to the fourth power of the words. At this many its worst case takes seconds. */
const MAX_WORDS = 300;
/** Bounds memory, which grows with the length times the distinct characters. */
const MAX_CHARACTERS = 10_000;

/** By how much a text is too long, if it is. */
export function excessOf(text: string): { size: string; most: number } | undefined {
  // So short a text cannot have too many words, and counting them would cost as much as scoring it.
  if (text.length <= 2 * MAX_WORDS) return undefined;
  const words = splitOnWhitespace(text).length;
  if (words > MAX_WORDS) return { size: `${words} words`, most: MAX_WORDS };
  const characters = [...text].length;
  return characters > MAX_CHARACTERS ? { size: `${characters} characters`, most: MAX_CHARACTERS } : undefined;
}

export function checkLength(text: string, name: string): void {
  const excess = excessOf(text);
  if (excess === undefined) return;
  const problem = `${name} has ${excess.size}, and characTER takes at most ${excess.most}`;
  throw new InputError({ problem, remedy: "Split it into sentences.", skipped: "too-long" });
}
