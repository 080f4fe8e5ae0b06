import { concerning, measureClips, readSpeech } from "@openstbench/audio/internal";
import { type AudioLike, InputError, type Metric, OptionError, type Sample, type WorkContext } from "@openstbench/core";
import type { ModelSettings } from "@openstbench/runtime";
import { modelMeasurement } from "@openstbench/runtime/internal";
import { BEATS, type Beats, RULES } from "./beats.ts";
import { type ClassResult, meanAveragePrecision, scoreClasses, type TaggedClip } from "./class-table.ts";
import { EVENT_CLASSES, unknownClass } from "./classes.ts";
import { distinctNames } from "./content-map.ts";
import { columnMaxima } from "./frame-scores.ts";

/** The detector's model, and which classes of sound count. */
export type EventMapOptions = ModelSettings & {
  /** The classes to average over. Default: every class that some sample is tagged with. */
  readonly eventClasses?: readonly string[];
  readonly targetLang?: string;
};

/** One clip's reference tags, and the detector's confidence in each class. */
export type EventStats = {
  readonly tags: readonly string[];
  /**
   * The clip's highest score for each of the metric's `eventClasses`, or else for each of `EVENT_CLASSES`: little-endian
   * float32 in base64. Left out for a failed output, which has zero confidence in every class.
   */
  readonly maxima?: string;
};

const IDENTITY = { id: "event-map", needs: ["targetAudio", "events"] } as const;

/** A bootstrap aggregates the same statistics a thousand times, so each is unpacked once. */
const unpacked = new WeakMap<EventStats, TaggedClip>();

function unpack(stats: EventStats): TaggedClip {
  let clip = unpacked.get(stats);
  if (clip === undefined) {
    const bytes = stats.maxima === undefined ? undefined : Uint8Array.from(Buffer.from(stats.maxima, "base64"));
    clip = { tags: stats.tags, scores: bytes && new Float32Array(bytes.buffer) };
    unpacked.set(stats, clip);
  }
  return clip;
}

/** A mistyped tag would silently turn a positive clip into a negative one, so the sample is skipped instead. */
function tagsOf({ events = [] }: Sample): string[] {
  const unknown = events.find((tag) => !EVENT_CLASSES.includes(tag));
  if (unknown !== undefined)
    throw new InputError({ ...unknownClass(unknown, EVENT_CLASSES), skipped: "unknown-event" });
  return [...new Set(events)];
}

function byClass(classes: readonly ClassResult[]) {
  const eligible = classes.filter(({ averagePrecision }) => averagePrecision !== null).length;
  return {
    perClass: Object.fromEntries(classes.map(({ name, ...result }) => [name, result])),
    eligibleClasses: eligible,
    requestedClasses: classes.length,
    classCoverage: classes.length === 0 ? null : eligible / classes.length,
  };
}

/** Mean average precision of the tagged events in the target clips. A sample's own score is its mean confidence in them. */
export function eventMapMetric(options: EventMapOptions = {}): Metric<EventStats, AudioLike> & AsyncDisposable {
  const requested = distinctNames(options.eventClasses ?? [], "the event classes").sort();
  const unknown = requested.find((name) => !EVENT_CLASSES.includes(name));
  if (unknown !== undefined) throw new OptionError(unknownClass(unknown, EVENT_CLASSES));
  const kept = requested.length > 0 ? requested : EVENT_CLASSES;
  const columns = new Map(kept.map((name, column) => [name, column]));
  const classesOf = (stats: readonly EventStats[]) =>
    scoreClasses(stats.map(unpack), requested, (name) => columns.get(name)!);

  function measure(beats: Beats, samples: readonly Sample<AudioLike>[], context: WorkContext) {
    const outputs = kept.map((name) => EVENT_CLASSES.indexOf(name));
    return measureClips(
      {
        ...IDENTITY,
        decode: async (sample) => ({ tags: tagsOf(sample), speech: await readSpeech(sample.targetAudio, RULES) }),
        async measure({ tags, speech }, { targetAudio }) {
          const frames = await concerning(targetAudio, "target", beats.frameScores(speech.samples, context.signal));
          const all = columnMaxima(frames);
          const maxima = Buffer.from(Float32Array.from(outputs, (output) => all[output]!).buffer).toString("base64");
          return { stats: { tags, maxima }, warnings: speech.warnings };
        },
      },
      samples,
      context,
    );
  }

  const fields = { classes: requested.join(";") || "tagged", resampler: RULES.resampler };
  return {
    ...modelMeasurement(BEATS, options, { ...IDENTITY, batchSize: 8, revision: 1, fields, measure }),
    label: "Event mAP",
    dimension: "speech",
    better: "higher",
    bounds: [0, 1],
    aggregate: (stats) => meanAveragePrecision(classesOf(stats)),
    scoreSample(stats) {
      const { tags, scores } = unpack(stats);
      const own = tags.flatMap((tag) => columns.get(tag) ?? []).map((column) => scores?.[column] ?? 0);
      return own.length === 0 ? null : own.reduce((sum, score) => sum + score) / own.length;
    },
    missing: (sample) => ({ tags: tagsOf(sample) }),
    details(stats, statsOverAll) {
      const all = statsOverAll && classesOf(statsOverAll);
      // It has a value even where the failures took every positive clip, and so left the score without one.
      const overAll = all && { value: meanAveragePrecision(all), ...byClass(all) };
      return { ...byClass(classesOf(stats)), ...(overAll && { overAll }) };
    },
    warnings(stats) {
      const classes = classesOf(stats);
      const left = classes.filter(({ averagePrecision }) => averagePrecision === null).map(({ name }) => `"${name}"`);
      if (classes.length > 0 && left.length === 0) return [];
      const which =
        left.length === classes.length ? "No class has both, so it has no value." : `Left out: ${left.join(", ")}.`;
      const message = `Event mAP covers the classes with both a positive and a negative clip. ${which}`;
      return [{ code: "ineligible-event-class", message }];
    },
  };
}
