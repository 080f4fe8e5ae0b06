import { createRequire } from "node:module";

/** Required and not imported, so that only a run with a typing mistake pays for loading it. */
function requireLevenshtein(): typeof import("fastest-levenshtein") | undefined {
  try {
    return createRequire(import.meta.url)("fastest-levenshtein");
  } catch {
    // In a bundle it may be out of reach. The mistake matters more than the suggestion.
    return undefined;
  }
}

/** A sentence that suggests the known name closest to a mistyped one, or nothing if none is close. */
export function nearest(given: string, known: readonly string[]): string {
  const levenshtein = requireLevenshtein();
  if (levenshtein === undefined) return "";
  const { closest, distance } = levenshtein;
  const best = closest(given, known);
  return best !== undefined && distance(given, best) <= Math.max(2, given.length / 3) ? `Did you mean ${best}? ` : "";
}
