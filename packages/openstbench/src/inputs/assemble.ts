import { OptionError, type Sample, type SampleField, type System } from "@openstbench/core";
import { namesOfFiles } from "./read-logs.ts";

type Fields = Partial<Sample> | undefined;

/** What one log or one unsegmented text adds to a system, in the test set's order. */
export type Addition = {
  readonly name: string | undefined;
  readonly file: string;
  readonly kind: "trace" | "hypothesis" | "asrText";
  readonly samples: readonly Fields[];
  readonly origins?: System["origins"];
};

export const has = (samples: readonly Fields[], field: SampleField) =>
  samples.some((sample) => (sample?.[field] ?? sample?.absent?.[field]) !== undefined);

/** `first`, with the fields that it lacks taken from `second`. */
export function merged(first: Sample, second: Fields): Sample {
  const fields = [second ?? {}, first].flatMap((sample) => Object.entries(sample));
  const absent = first.absent && second?.absent && { absent: { ...second.absent, ...first.absent } };
  const tags = first.tags && second?.tags && { tags: { ...second.tags, ...first.tags } };
  return { ...Object.fromEntries(fields.filter(([, value]) => value !== undefined)), id: first.id, ...absent, ...tags };
}

/** A sample without what a system made of it. */
export function testSetPart(sample: Sample): Sample {
  const {
    hypothesis: _text,
    asrText: _heard,
    wordTimes: _words,
    targetAudio: _clip,
    trace: _trace,
    absent,
    ...rest
  } = sample;
  return absent?.sourceAudio ? { ...rest, absent: { sourceAudio: absent.sourceAudio } } : rest;
}

/** As among the other inputs, an unnamed one joins the only system there is, unless both are translations in text. */
function namesOf(additions: readonly Addition[], systems: readonly System[]): string[] {
  const givesText = ({ samples }: Addition) =>
    samples.some((it) => it?.hypothesis !== undefined && it.trace?.output.kind !== "speech");
  const names = additions.map(({ name }) => name);
  const taken = [...new Set([...systems.map(({ name }) => name), ...names.filter((name) => name !== undefined)])];
  const unnamed = additions.filter(({ name }) => name === undefined);
  const texts = additions.filter(givesText).length + systems.filter(({ samples }) => has(samples, "hypothesis")).length;
  const areOne =
    taken.length <= 1 && texts <= 1 && new Set(additions.map(({ kind }) => kind)).size === additions.length;
  const fromFiles = namesOfFiles(
    unnamed.map(({ file }) => file),
    areOne ? [] : taken,
  );
  return names.map((name) => name ?? (areOne ? (taken[0] ?? fromFiles[0]!) : fromFiles.shift()!));
}

/** Gives each addition to its system, which may be one of the `others`. */
export function assemble(
  testSet: readonly Sample[],
  others: readonly System[],
  additions: readonly Addition[],
): System[] {
  const systems = new Map(others.map((system) => [system.name, system]));
  for (const [index, name] of namesOf(additions, others).entries()) {
    const { kind, file, samples: added, origins: addedOrigins = {} } = additions[index]!;
    const { samples = testSet, origins } = systems.get(name) ?? {};
    if (has(samples, kind)) {
      const remedy = "Give each system its own name, as in NAME=FILE.";
      throw new OptionError({ file, problem: `the system ${JSON.stringify(name)} already has such an input`, remedy });
    }
    const taken = Object.entries(addedOrigins).filter(
      ([field, origin]) => origin && !has(samples, field as SampleField),
    );
    systems.set(name, {
      name,
      samples: testSet.map((_, i) => merged(samples[i]!, added[i])),
      origins: { ...origins, ...Object.fromEntries(taken) },
    });
  }
  // What a log knows of the test set, such as its references, serves every system.
  const shared = testSet.map((sample, i) =>
    additions.reduce(
      (known, { samples }) => merged(known, samples[i] && testSetPart({ ...samples[i], id: sample.id })),
      sample,
    ),
  );
  return [...systems.values()].map((system) => ({
    ...system,
    samples: shared.map((sample, i) => merged(system.samples[i]!, sample)),
  }));
}
