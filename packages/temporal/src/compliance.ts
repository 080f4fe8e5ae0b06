import { OptionError } from "@openstbench/core";

export type Length = { readonly sampleCount: number; readonly sampleRate: number };

/** Target over source. */
export const durationRatio = (source: Length, target: Length) =>
  (target.sampleCount * source.sampleRate) / (source.sampleCount * target.sampleRate);

/**
 * The test `1 - threshold <= target / source <= 1 + threshold`, in whole numbers, with the threshold taken as the
 * decimal that it prints as. In floating point, 1005 ms against 1206 ms would miss at 0.2.
 */
export function complianceTest(threshold: number): (source: Length, target: Length) => boolean {
  if (typeof threshold !== "number" || !(threshold >= 0 && threshold < 1)) {
    throw new OptionError({
      problem: `${threshold} is not an SLC threshold`,
      remedy: "Give a number from 0 up to but not including 1: 0.2 allows 20 % either way.",
    });
  }
  const [mantissa = "", exponent] = threshold.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const numerator = BigInt(digits);
  const denominator = 10n ** BigInt(digits.length - 1 - Number(exponent));
  return (source, target) => {
    const sourceTicks = BigInt(source.sampleCount) * BigInt(target.sampleRate);
    const gap = BigInt(target.sampleCount) * BigInt(source.sampleRate) - sourceTicks;
    return (gap < 0n ? -gap : gap) * denominator <= sourceTicks * numerator;
  };
}
