const COMPARED_CHARACTERS = 100;

function trigramsOf(text: string): Set<string> {
  const start = text.slice(0, COMPARED_CHARACTERS);
  const trigrams = new Set<string>();
  for (let at = 0; at + 3 <= start.length; at++) trigrams.add(start.slice(at, at + 3));
  return trigrams;
}

/** Dice's coefficient of character trigrams: about 0.5 for a translation and its reference, and 0.1 for unrelated lines. */
export function likeness(a: string | undefined, b: string | undefined): number {
  if (!a || !b) return 0;
  const [first, second] = [trigramsOf(a), trigramsOf(b)];
  let shared = 0;
  for (const trigram of first) if (second.has(trigram)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (first.size + second.size);
}
