import { precisionAtPositives } from "./average-precision.ts";

/** A clip's true tags, each once, and its score for each class by column. No scores means zero confidence in all. */
export type TaggedClip = { readonly tags: readonly string[]; readonly scores: ArrayLike<number> | undefined };

export type ClassResult = {
  readonly name: string;
  readonly positives: number;
  readonly negatives: number;
  /** `null` unless the class has both a positive and a negative clip. */
  readonly averagePrecision: number | null;
};

/** Scores the requested classes or, if there are none, every class that a clip is tagged with. */
export function scoreClasses(
  clips: readonly TaggedClip[],
  requested: readonly string[],
  columnOf: (name: string) => number,
): ClassResult[] {
  const tagged = new Map<string, number[]>(requested.map((name) => [name, []]));
  for (const [index, { tags }] of clips.entries()) {
    for (const tag of tags) {
      if (requested.length === 0 && !tagged.has(tag)) tagged.set(tag, []);
      tagged.get(tag)?.push(index);
    }
  }
  const scores = new Float64Array(clips.length);
  return (requested.length > 0 ? [...tagged.keys()] : [...tagged.keys()].sort()).map((name) => {
    const column = columnOf(name);
    const indices = tagged.get(name)!;
    const counts = { name, positives: indices.length, negatives: clips.length - indices.length };
    if (counts.positives === 0 || counts.negatives === 0) return { ...counts, averagePrecision: null };
    for (let i = 0; i < clips.length; i++) scores[i] = clips[i]!.scores?.[column] ?? 0;
    const positives = new Float64Array(indices.map((index) => scores[index]!));
    return { ...counts, averagePrecision: precisionAtPositives(positives, scores) };
  });
}

export function meanAveragePrecision(classes: readonly ClassResult[]): number | null {
  const values = classes.flatMap(({ averagePrecision }) => averagePrecision ?? []);
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length;
}
