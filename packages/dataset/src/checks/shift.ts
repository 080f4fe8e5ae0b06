import type { Sample, Warning } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { probesOf } from "../probes.ts";
import { quote } from "../wording.ts";
import { likeness } from "./likeness.ts";
import type { Texts } from "./texts.ts";

const PROBES = 24;
const OFFSETS = [-1, 1, -2, 2, -3, 3];
/** Shuffled lines with few different words favour one neighbour by chance, but not for this long. */
const CONFIRMING_LINES = 8;

type Lines = (index: number) => string | undefined;

/** Finds where outputs begin to resemble a neighbour's reference more than their own, and which neighbour's. */
function findShift(length: number, output: Lines, reference: Lines): { index: number; offset: number } | undefined {
  const gain = (index: number, offset: number) =>
    likeness(output(index), reference(index + offset)) - likeness(output(index), reference(index));
  const isShifted = (start: number, offset: number) => {
    const indices = Array.from({ length: CONFIRMING_LINES }, (_, step) => start + step);
    const gains = indices
      .filter((index) => output(index) && reference(index + offset))
      .map((index) => gain(index, offset));
    return (
      gains.length >= Math.max(2, Math.min(3, length - 2)) &&
      gains.filter((each) => each > 0.05).length >= 0.85 * gains.length &&
      gains.reduce((sum, each) => sum + each, 0) > 0.15 * gains.length
    );
  };

  let sound = -1;
  for (const probe of probesOf(length, PROBES)) {
    if (likeness(output(probe), reference(probe)) > 0.3) {
      sound = probe;
      continue;
    }
    const offset = OFFSETS.find((candidate) => gain(probe, candidate) > 0.1 && isShifted(probe, candidate));
    if (offset === undefined) continue;
    let index = probe;
    while (index - sound > 1) {
      const middle = (index + sound) >> 1;
      if (gain(middle, offset) > 0) index = middle;
      else sound = middle;
    }
    return { index, offset };
  }
  return undefined;
}

export function shifted(samples: readonly Sample[], { title, of }: Texts): Warning[] {
  const shift = findShift(
    samples.length,
    (index) => samples[index] && of(samples[index]),
    (index) => samples[index]?.references?.[0],
  );
  if (shift === undefined) return [];
  const { index, offset } = shift;
  const { id } = samples[index]!;
  const neighbour = `${counted(Math.abs(offset), "line")} ${offset > 0 ? "below" : "above"}`;
  const message = `${title} look shifted from about line ${index + 1} (sample ${quote(id)}): each resembles the reference ${neighbour}. Look there for ${offset > 0 ? "a missing" : "an extra"} line.`;
  return [{ code: "shifted-lines", message, samples: [id] }];
}
