import type { Sample, SampleField, System } from "@openstbench/core";
import type { SentenceSpan } from "@openstbench/latency";
import { fieldsIn, fill, fillGaps, type MutableSample, markAbsent, merged, UnreadCell } from "./mutable-sample.ts";
import { once } from "./once.ts";
import { keysInOrder } from "./pairing/keys.ts";
import type { Roster } from "./pairing/roster.ts";
import type { PlacedCues } from "./subtitles/place-cues.ts";
import { type GivenOutput, nameOutputs } from "./system-names.ts";

/** What one input adds to a system, in the test set's order. The values of a log are whole samples. */
export type Output = GivenOutput & {
  readonly values: readonly unknown[];
  readonly origins?: System["origins"];
  readonly cues?: readonly (PlacedCues | undefined)[] | undefined;
};

type MutableSystem = {
  readonly name: string;
  readonly samples: MutableSample[];
  origins?: System["origins"];
  resampleBy?: string;
};

/** The test set, and the systems that have been put together on it so far. Without a `roster`, the logs are the test set. */
export type Assembly = {
  testSet: MutableSample[];
  systems: MutableSystem[];
  readonly roster?: Roster;
  /** Where each sample lies in a recording, if the test set's own format says so. */
  readonly spans?: readonly SentenceSpan[] | undefined;
};

/** Gives each output to its system. A new system starts as a copy of the test set. Gives the name of each one's system. */
export function addOutputs({ testSet, systems }: Assembly, outputs: readonly Output[]) {
  const names = nameOutputs(outputs, new Map(systems.map(({ name, samples }) => [name, fieldsIn(samples)])));
  for (const output of outputs) {
    const { field, values, origins, cues } = output;
    const name = names.get(output)!;
    if (!systems.some((it) => it.name === name)) systems.push({ name, samples: testSet.map((it) => merged(it)) });
    const system = systems.find((it) => it.name === name)!;
    if (origins) {
      // An origin describes a field, so it is kept only where this output is the one that supplies the field.
      const present = fieldsIn(system.samples);
      const own = Object.entries(origins).filter(([key, origin]) => origin && !present.includes(key as SampleField));
      system.origins = { ...system.origins, ...Object.fromEntries(own) };
    }
    system.samples.forEach((sample, index) => {
      if (field.kind === "trace") fillGaps(sample, values[index] as Partial<Sample> | undefined);
      else fill(sample, field, values[index]);
      const placed = cues?.[index];
      if (placed instanceof UnreadCell) markAbsent(sample, "hypothesisCues", placed.skip);
      else Object.assign(sample, placed);
    });
  }
  return names;
}

/** The roster for the inputs that come last: logs, and the texts of long recordings. */
export function rosterOfSamples({ testSet, roster }: Assembly): Roster {
  const ids = testSet.map(({ id }) => id);
  const naming = ids.every((id, position) => id === String(position)) ? "position" : "stated";
  // Blank lines after a segmentation's last sentence are no longer samples.
  const keys = once(() => keysInOrder(roster?.keys?.() ?? [], [...ids.keys()]));
  return { label: "the test set", ids, naming, keys, origin: roster?.origin };
}
