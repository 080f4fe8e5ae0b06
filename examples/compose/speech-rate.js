// A metric of your own. As a plugin:
//   openstbench score examples/manifest.csv --plugin examples/compose/speech-rate.js --metrics bleu,speech-rate
// With the umbrella installed, all of these come from "openstbench".
import { audioDuration } from "@openstbench/audio";
import { formatSignature, meanOf, measureEach } from "@openstbench/core";

const identity = /** @type {const} */ ({ id: "speech-rate", needs: ["hypothesis", "targetAudio"] });

/**
 * How far a system's speech is from an easy pace.
 * @returns {import("@openstbench/core").Metric<number>}
 */
export function speechRateMetric({ easyWordsPerMinute = 160 } = {}) {
  return {
    ...identity,
    label: "Pace error",
    dimension: "speech",
    better: "lower",
    unit: "wpm",
    reads: identity.needs,
    // This alone gets it a process of its own, the cache, and the queue.
    costly: { batchSize: 16 },
    signature: async () => formatSignature(identity.id, { easy: easyWordsPerMinute }, 1),
    measure: (samples) =>
      measureEach(identity, samples, async ({ hypothesis, targetAudio }) => {
        const { sampleCount, sampleRate } = await audioDuration(targetAudio);
        if (sampleCount === 0) return { skipped: "empty-audio", reason: "the clip is empty" };
        const words = hypothesis.match(/\S+/g)?.length ?? 0;
        return { stats: Math.abs((words * 60 * sampleRate) / sampleCount - easyWordsPerMinute) };
      }),
    ...meanOf((/** @type {number} */ error) => error),
  };
}
