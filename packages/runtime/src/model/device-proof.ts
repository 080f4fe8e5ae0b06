// A device proves itself: each time that a model is loaded on one, it must give the processor's answers to a small input.
// Only the processor's are remembered, since nothing tells us when the card or its driver has changed.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isOpenSTBenchError, SystemError } from "@openstbench/core";
import { type ModelSettings, messageOf, type Precision } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";
import { scratchFolder } from "../folders.ts";
import { writeAtomically } from "./atomic-file.ts";
import { stampOf } from "./digest.ts";

/** A model's outputs for a small, fixed input, by names that a user can read. */
export type Answers = Readonly<Record<string, ArrayLike<number>>>;

/**
 * As a share of the values' size, in root mean square. Sums in another order stay far below float32's limit. In int8 they
 * round some values to another level, so only a gross fault shows there.
 */
const MOST_DIFFERENCE: Readonly<Record<Precision, number>> = { float32: 2e-4, int8: 0.2 };

const REMEDY = "Update the device's driver, or use cpu for this model.";

function differenceOf(got: ArrayLike<number>, expected: ArrayLike<number> | undefined): number {
  if (got.length !== expected?.length) return Number.POSITIVE_INFINITY;
  let [errors, squares] = [0, 0];
  for (let i = 0; i < got.length; i++) {
    errors += (got[i]! - expected[i]!) ** 2;
    squares += expected[i]! ** 2;
  }
  const share = errors === 0 ? 0 : Math.sqrt(errors / squares);
  return Number.isNaN(share) ? Number.POSITIVE_INFINITY : share;
}

/** The output that differs most. */
function worstDifference(got: Answers, expected: Answers): { name: string; share: number } {
  return Object.entries(got)
    .map(([name, values]) => ({ name, share: differenceOf(values, expected[name]) }))
    .reduce((worst, next) => (next.share > worst.share ? next : worst));
}

type Trial = {
  readonly label: string;
  /** Of the model's files. */
  readonly paths: readonly string[];
  readonly settings: ModelSettings;
  askDevice(): Promise<Answers>;
  askProcessor(): Promise<Answers>;
};

/** Throws unless the device's answers are the processor's. */
export async function proveDevice({ label, paths, settings, askDevice, askProcessor }: Trial): Promise<void> {
  const { device, precision = "float32" } = settings;
  const most = MOST_DIFFERENCE[precision];
  const onDevice = await askDevice().catch(async (cause: unknown) => {
    // If the processor fails too, the fault is the checkpoint's.
    await askProcessor();
    const why = isOpenSTBenchError(cause) ? cause.fault.problem : messageOf(cause);
    const problem = `the device "${device}" gives wrong values for ${label}, or none: on a small test input, ${why}`;
    throw new SystemError({ problem, remedy: REMEDY }, { cause });
  });
  const stamps = await Promise.all(paths.map(stampOf));
  const note = join(scratchFolder("processor-answers"), sha256([label, precision, ...stamps].join("\n")));
  // A note that is missing, damaged or from another release only costs the time to ask the processor again.
  const isAsNoted = await readFile(note, "utf8")
    .then((text) => worstDifference(onDevice, JSON.parse(text)).share <= most)
    .catch(() => false);
  if (isAsNoted) return;

  const onProcessor = await askProcessor();
  const lists = Object.entries(onProcessor).map(([name, values]) => [name, Array.from(values)]);
  await writeAtomically(note, JSON.stringify(Object.fromEntries(lists))).catch(() => {});
  const { name, share } = worstDifference(onDevice, onProcessor);
  if (share <= most) return;
  const how = Number.isFinite(share)
    ? `differ from the processor's by ${share.toExponential(1)} of their size, and at most ${most.toExponential(0)} is allowed`
    : "are missing or not numbers";
  throw new SystemError({
    problem: `the device "${device}" gives wrong values for ${label}: on a small test input, its ${name} ${how}`,
    remedy: REMEDY,
  });
}
