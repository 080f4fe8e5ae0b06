import { types } from "node:util";
import { InputError, OptionError } from "@openstbench/core";
import { meanAveragePrecision, scoreClasses } from "./class-table.ts";
import type { SEDFrameScores } from "./frame-scores.ts";

type ById<Value> = ReadonlyMap<string, Value> | Readonly<Record<string, Value>>;

/** Under OpenSTBench 1.3.0's keys. */
export type EventContentMap = {
  /** The mean average precision of the eligible classes: those with both a positive and a negative clip. */
  readonly event_content_map: number | null;
  readonly per_class: Readonly<
    Record<string, { positives: number; negatives: number; eligible: boolean; average_precision: number | null }>
  >;
  readonly eligible_classes: readonly string[];
  readonly num_eligible_classes: number;
  readonly num_requested_classes: number;
  readonly class_coverage: number;
  readonly warnings: readonly string[];
};

const toMap = <Value>(byId: ById<Value>): ReadonlyMap<string, Value> =>
  types.isMap(byId) ? (byId as ReadonlyMap<string, Value>) : new Map(Object.entries(byId));

/**
 * Clip-level mean average precision, from any detector's scores. A clip whose scores are `null`, such as an output that
 * failed, has zero confidence in every class. `eventClasses` defaults to every tag of the references.
 */
export function computeEventContentMap(
  frameScores: ById<SEDFrameScores | null>,
  referenceTags: ById<Iterable<string>>,
  eventClasses?: readonly string[] | null,
): EventContentMap {
  const [scoresById, tagsById] = [toMap(frameScores), toMap(referenceTags)];
  checkSameIds(scoresById, tagsById);
  const tagged = [...tagsById].map(([id, tags]) => ({ id, tags: distinctNames(tags, `the tags of "${id}"`) }));
  const requested = distinctNames(eventClasses ?? [], "the event classes");
  const names = requested.length > 0 ? requested : [...new Set(tagged.flatMap(({ tags }) => tags))].sort();
  const clips = tagged.map(({ id, tags }) => ({
    tags,
    scores: names.length > 0 ? scoresById.get(id)?.selectClasses(names).maxima() : undefined,
  }));

  const classes = scoreClasses(clips, names, (name) => names.indexOf(name));
  const eligible = classes.filter(({ averagePrecision }) => averagePrecision !== null).map(({ name }) => name);
  return {
    event_content_map: meanAveragePrecision(classes),
    per_class: Object.fromEntries(
      classes.map(({ name, positives, negatives, averagePrecision }) => [
        name,
        { positives, negatives, eligible: averagePrecision !== null, average_precision: averagePrecision },
      ]),
    ),
    eligible_classes: eligible,
    num_eligible_classes: eligible.length,
    num_requested_classes: names.length,
    class_coverage: names.length === 0 ? 0 : eligible.length / names.length,
    warnings: eligible.length === 0 ? ["no_class_has_both_positive_and_negative_clips"] : [],
  };
}

export function distinctNames(names: Iterable<string>, what: string): string[] {
  // A bare string is iterable too, and would be taken as a list of letters.
  const list = typeof names === "object" && names !== null && Symbol.iterator in names ? [...names] : undefined;
  if (list?.every((name) => typeof name === "string")) return [...new Set(list)];
  throw new OptionError({
    problem: `${what} are ${JSON.stringify(names)}`,
    remedy: 'Give a list of names, such as ["Laughter"].',
  });
}

function checkSameIds(scores: ReadonlyMap<string, unknown>, tags: ReadonlyMap<string, unknown>): void {
  const unscored = [...tags.keys()].find((id) => !scores.has(id));
  const untagged = [...scores.keys()].find((id) => !tags.has(id));
  if (unscored !== undefined) {
    const remedy = "Give scores for every clip, or null for one that failed.";
    throw new InputError({ problem: `"${unscored}" has reference tags but no frame scores`, remedy });
  }
  if (untagged !== undefined) {
    const remedy = "Give tags for every clip, or an empty list for one with no event.";
    throw new InputError({ problem: `"${untagged}" has frame scores but no reference tags`, remedy });
  }
}
