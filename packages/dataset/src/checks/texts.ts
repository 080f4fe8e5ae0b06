import type { Sample } from "@openstbench/core";
import { probesOf } from "../probes.ts";

/** One kind of text in a system's samples. `title` begins a sentence about it. */
export type Texts = {
  readonly role: "source" | "reference" | "output";
  readonly title: string;
  readonly of: (sample: Sample) => string | undefined;
};

export const probed = (samples: readonly Sample[], most: number) =>
  probesOf(samples.length, most).map((index) => samples[index]!);

/** The texts that are not empty. */
export const linesOf = (samples: readonly Sample[], { of }: Texts) => samples.flatMap((sample) => of(sample) || []);

export const shareWith = (pattern: RegExp, texts: readonly string[]) =>
  texts.filter((text) => pattern.test(text)).length / texts.length;
