import { createRequire } from "node:module";

/** A sentence that suggests the known name closest to a mistyped one, or nothing if none is close. */
export function nearest(given: string, known: readonly string[]): string {
  // Required here and not imported, so that only a run with a typing mistake pays for loading it.
  const { closest, distance }: typeof import("fastest-levenshtein") = createRequire(import.meta.url)(
    "fastest-levenshtein",
  );
  const best = closest(given, known);
  return best !== undefined && distance(given, best) <= Math.max(2, given.length / 3) ? `Did you mean ${best}? ` : "";
}
