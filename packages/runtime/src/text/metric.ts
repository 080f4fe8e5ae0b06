import { type Metric, meanOf, measureTogether, type SampleField, type WorkContext } from "@openstbench/core";
import type { ModelCheck, ModelSettings } from "@openstbench/core/internal";
import { withWarnings } from "@openstbench/core/internal";
import { scaledToDevice } from "../graph/devices.ts";
import type { Closable, ModelDefinition } from "../model/definition.ts";
import { type ModelMeasurement, modelMeasurement } from "../model/measurement.ts";
import { checkNear } from "../speech/known-answers.ts";
import { type Rater, type Rating, type ScoredSegment, scoreSegments, type TranslationSegment } from "./scorer.ts";

const SAMPLES_PER_BATCH = 48;

type RatingUse<Files, Network, Rated extends Rating> = Pick<
  ModelMeasurement<Files, Network, unknown>,
  "id" | "revision" | "fields" | "check"
> & {
  readonly needs: Rater["needs"];
  /** Default: whether it needs them. */
  readonly readsReferences?: boolean;
  rater(network: Network): Rater<Rated>;
};

/** A measurement whose statistics come from a network's rating of each sample. */
export function ratingMeasurement<Files, Network extends Closable, Rated extends Rating, Stats>(
  definition: ModelDefinition<Files, Network>,
  settings: ModelSettings,
  use: RatingUse<Files, Network, Rated>,
  statsOf: (scored: ScoredSegment<Rated>, segment: TranslationSegment) => Stats,
) {
  const { id, needs: given, readsReferences = given.includes("references"), rater, ...identity } = use;
  const needs: SampleField[] = ["hypothesis", ...given];
  return modelMeasurement<Files, Network, Stats>(definition, settings, {
    ...identity,
    id,
    needs,
    reads: [...new Set<SampleField>([...needs, ...(readsReferences ? (["references"] as const) : []), "source"])],
    batchSize: scaledToDevice(SAMPLES_PER_BATCH, settings),
    measure: (network, samples, context) =>
      measureTogether(needs, samples, async (usable) => {
        const segments = usable.map(({ hypothesis, source, references }) =>
          readsReferences ? { hypothesis, source, references } : { hypothesis, source },
        );
        return (await scoreSegments(rater(network), segments, id, context)).map((scored, index) =>
          withWarnings({ stats: statsOf(scored, segments[index]!) }, scored.warnings),
        );
      }),
  });
}

/** A metric whose statistic is a network's score of each sample, and whose value is their mean. */
export function translationMetric<Files, Network extends Closable>(
  definition: ModelDefinition<Files, Network>,
  settings: ModelSettings,
  { label, better, ...use }: Pick<Metric, "label" | "better"> & RatingUse<Files, Network, Rating>,
): Metric<number> & AsyncDisposable {
  const measurement = ratingMeasurement(definition, settings, use, ({ score }) => score);
  return { ...measurement, label, dimension: "translation", better, ...meanOf((score: number) => score) };
}

export type KnownScore = TranslationSegment & { readonly score: number };

/** Scores published answers, for a `ModelCard`. */
export async function checkKnownScores(
  rater: Rater,
  known: readonly KnownScore[],
  tolerance: number,
  context: WorkContext,
): Promise<ModelCheck[]> {
  const scored = await scoreSegments(rater, known, rater.label, context);
  const quoted = (text: string) => `"${text.length > 24 ? `${text.slice(0, 23)}…` : text}"`;
  return known.map(({ hypothesis, references: [reference] = [], score: expected }, index) => {
    const name = `${quoted(hypothesis)} ${reference === undefined ? "with no reference" : `against ${quoted(reference)}`}`;
    return checkNear(name, expected, scored[index]!.score, tolerance);
  });
}

/** The inputs of the unit tests of `naist-nlp/mbrs`, which publish scores for all three families of models. */
const MBRS_HYPOTHESES = [
  "this is a test",
  "another test",
  "this is a fest",
  "Producția de zahăr primă va fi exprimată în ceea ce privește zahărul alb;",
  "this is an test",
  "",
];
const MBRS_REFERENCES = ["ref", "this is a test", "producţia de zahăr brut se exprimă în zahăr alb;"];

/** Published scores, a column for each of those references in turn, or one column with no reference. `null` is a gap. */
export function mbrsScores(columns: readonly (readonly (number | null)[])[], withReferences = true): KnownScore[] {
  return columns.flatMap((scores, column) => {
    const shared = { source: "これはテストです", references: withReferences ? [MBRS_REFERENCES[column]!] : undefined };
    return scores.flatMap((score, row) =>
      score === null ? [] : { ...shared, hypothesis: MBRS_HYPOTHESES[row]!, score },
    );
  });
}
