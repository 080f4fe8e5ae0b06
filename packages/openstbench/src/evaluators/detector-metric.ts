import { type AudioInput, type Metric, measureEach } from "@openstbench/core";
import { computeEventContentMap, SEDFrameScores } from "@openstbench/events";

/** A `BEATsStrongEventDetector`, or any detector of your own. */
export type EventDetector = {
  predictFile(clip: AudioInput, sampleId: string): SEDFrameScores | Promise<SEDFrameScores>;
  close?(): void | Promise<void>;
};

/** A clip's tags and its highest score for each class. A failed output has no scores. */
type ClipStats = { readonly tags: readonly string[]; readonly maxima?: readonly number[] };

const IDENTITY = { id: "event-map", needs: ["targetAudio", "events"] } as const;

/** Event mAP by a detector that the caller holds, whose classes need not be AudioSet's. */
export function detectorMetric(detector: EventDetector, eventClasses: readonly string[]): Metric<ClipStats> {
  const asOneFrame = (sampleId: string, maxima: readonly number[]) =>
    new SEDFrameScores({ sampleId, frameBoundaries: [0, 1], scores: [maxima], eventClasses });
  const contentMapOf = (stats: readonly ClipStats[]) =>
    computeEventContentMap(
      new Map(stats.map(({ maxima }, index) => [`${index}`, maxima ? asOneFrame(`${index}`, maxima) : null])),
      new Map(stats.map(({ tags }, index) => [`${index}`, tags])),
      eventClasses,
    );
  async function maximaOf(clip: AudioInput, id: string) {
    if (eventClasses.length === 0) return undefined;
    return [...(await detector.predictFile(clip, id)).selectClasses(eventClasses).maxima()];
  }
  return {
    ...IDENTITY,
    reads: IDENTITY.needs,
    label: "Event mAP",
    dimension: "speech",
    better: "higher",
    signature: async () => `event-map|detector:custom|classes:${eventClasses.join(";")}`,
    measure: (samples, context) =>
      measureEach(
        IDENTITY,
        samples,
        async ({ id, targetAudio, events }) => ({ stats: { tags: events, maxima: await maximaOf(targetAudio, id) } }),
        context,
      ),
    aggregate: (stats) => contentMapOf(stats).event_content_map,
    missing: ({ events = [] }) => ({ tags: events }),
    details: contentMapOf,
  };
}
