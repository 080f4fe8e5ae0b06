import { takeSamples } from "@openstbench/audio/internal";
import {
  type AudioLike,
  formatSignature,
  type Metric,
  meanOf,
  measureEach,
  type Outcome,
  type SampleWith,
} from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { complianceTest, durationRatio, type Length } from "./compliance.ts";
import { doubtsAbout, durationsOf, skipIfEmpty } from "./slc.ts";

/** By what share of its source's length an output may differ and still comply. */
export type SlcMetricOptions = {
  /** Default: 0.2. */
  readonly threshold?: number;
  readonly targetLang?: string;
};

/** The same for every threshold. `ratio` is target over source. A missing output has no ratio, and counts as a miss. */
export type SlcStats = Pair | { readonly ratio: null };
type Pair = { readonly source: Length; readonly target: Length; readonly ratio: number };

const NEEDS = ["sourceAudio", "targetAudio"] as const;
const REVISION = 1;

const lengthOf = ({ sampleCount, sampleRate }: Length): Length => ({ sampleCount, sampleRate });

async function measurePair(sample: SampleWith<(typeof NEEDS)[number]>): Promise<Outcome<SlcStats>> {
  const durations = await durationsOf({ source: sample.sourceAudio, target: sample.targetAudio });
  const [source, target] = [lengthOf(durations[0]), lengthOf(durations[1])];
  const stats = { source, target, ratio: durationRatio(source, target) };
  return skipIfEmpty(source, target) ?? { stats, ...doubtsAbout(...durations) };
}

/** Speech length compliance at one threshold, with an id such as `slc-0.2`. */
export function slcMetric(options: SlcMetricOptions = {}): Metric<SlcStats, AudioLike> {
  checkOptionNames("slcMetric", options, ["threshold", "targetLang"]);
  const { threshold = 0.2 } = options;
  const complies = complianceTest(threshold);
  const identity = { id: `slc-${threshold}`, needs: NEEDS };
  return {
    ...identity,
    label: `SLC ${threshold}`,
    dimension: "temporal",
    better: "higher",
    bounds: [0, 1],
    reads: NEEDS,
    pass: "durations",
    signature: async () => formatSignature("slc", { threshold }, REVISION),
    measure: async (samples, context) => measureEach(identity, await takeSamples(samples), measurePair, context),
    ...meanOf((stats: SlcStats) => Number(stats.ratio !== null && complies(stats.source, stats.target))),
    missing: () => ({ ratio: null }),
    details(stats) {
      const pairs = stats.filter((pair) => pair.ratio !== null);
      const ratios = pairs.map(({ ratio }) => ratio).sort((a, b) => a - b);
      const misses = pairs.filter(({ source, target }) => !complies(source, target));
      return {
        medianRatio: ratios.length === 0 ? null : (ratios[(ratios.length - 1) >> 1]! + ratios[ratios.length >> 1]!) / 2,
        tooShort: misses.filter(({ ratio }) => ratio < 1).length,
        tooLong: misses.filter(({ ratio }) => ratio > 1).length,
      };
    },
  };
}
