import { closest } from "fastest-levenshtein";
import names from "../assets/classes.json" with { type: "json" };

/** The AudioSet classes that BEATs-strong detects, in the order of its outputs. */
export const EVENT_CLASSES: readonly string[] = names;

const STEM_LENGTH = 4;

/** The problem and remedy for a name that is not among `known`, with the nearest one that is. */
export function unknownClass(name: string, known: readonly string[]): { problem: string; remedy: string } {
  // A class is often a list of synonyms, such as "Crying, sobbing", and any of them leads to it.
  const bySynonym = new Map(
    known.flatMap((full) => [full, ...full.split(/, | \(/)].map((part) => [part.toLowerCase(), full] as const)),
  );
  for (const full of known) bySynonym.set(full.toLowerCase(), full);
  const wanted = name.trim().toLowerCase();
  const synonyms = [...bySynonym.keys()];
  // "laughing" is fewer edits from "Crushing" than from "Laughter", so a shared stem comes first.
  const sameStem = synonyms.filter((synonym) => synonym.startsWith(wanted.slice(0, STEM_LENGTH)));
  const nearest = bySynonym.get(closest(wanted, sameStem.length > 0 ? sameStem : synonyms));
  return {
    problem: `there is no event class "${name}"`,
    remedy: `Did you mean "${nearest}"? Names must match exactly.`,
  };
}
