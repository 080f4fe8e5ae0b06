import type { Triple } from "@openstbench/runtime/internal";

export type MetricxVersion = 23 | 24;

/** One less than the publisher's limits, whose script counts an end token and then removes it. */
export const MOST_IDS = { 23: 1023, 24: 1535 } as const;

/** The one string that the model reads. Without a reference it is the QE form. */
export function inputText({ source = "", hypothesis, reference }: Triple, version: MetricxVersion): string {
  const candidate = `candidate: ${hypothesis}`;
  if (version === 23)
    return `${candidate} ${reference === undefined ? `source: ${source}` : `reference: ${reference}`}`;
  return `source: ${source} ${candidate}${reference === undefined ? "" : ` reference: ${reference}`}`;
}
