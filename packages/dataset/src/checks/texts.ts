import type { Sample } from "@openstbench/core";

/** One kind of text in a system's samples. `title` begins a sentence about it. */
export type Texts = { readonly title: string; readonly of: (sample: Sample) => string | undefined };

export const shareWith = (pattern: RegExp, texts: readonly string[]) =>
  texts.filter((text) => pattern.test(text)).length / texts.length;
