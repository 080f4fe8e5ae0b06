import type { Sample, SampleField, System } from "@openstbench/core";
import { fieldsIn, fill, fillGaps, type MutableSample, merged } from "./mutable-sample.ts";
import { type GivenOutput, nameOutputs } from "./system-names.ts";

/** What one input adds to a system, in the test set's order. The values of a log are whole samples. */
export type Output = GivenOutput & { readonly values: readonly unknown[]; readonly origins?: System["origins"] };

type MutableSystem = { readonly name: string; readonly samples: MutableSample[]; origins?: System["origins"] };

/** The test set, and the systems that have been put together on it so far. With `fromLogs`, the logs are the test set. */
export type Assembly = { testSet: MutableSample[]; systems: MutableSystem[]; readonly fromLogs?: true };

/** Gives each output to its system. A new system starts as a copy of the test set. */
export function addOutputs({ testSet, systems }: Assembly, outputs: readonly Output[]): void {
  const names = nameOutputs(outputs, new Map(systems.map(({ name, samples }) => [name, fieldsIn(samples)])));
  for (const output of outputs) {
    const { field, values, origins } = output;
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
    });
  }
}
