import type { Sample, Warning } from "@openstbench/core";
import { shareWith, type Texts } from "./texts.ts";

/** Sentences may begin with a year or a name such as `G7`, but not nearly all, each with another. */
function beginWithOwnNumbers(texts: readonly string[]): boolean {
  const numbers = new Set(texts.flatMap((text) => /^(?=[!-~]{0,99}\d)[!-~]{1,100}(?= )/.exec(text) ?? []));
  return numbers.size > Math.max(2, 0.9 * texts.length);
}

const MARKUP: readonly { sign: string; isIn: (texts: readonly string[], role: Texts["role"]) => boolean }[] = [
  { sign: "subtitle timings", isIn: (texts) => shareWith(/^\[?[\d:.,]+s? --?> \d/, texts) > 0.1 },
  { sign: "SGML or XML tags", isIn: (texts) => shareWith(/^<seg[ >]/, texts) > 0.1 },
  { sign: "several columns, divided by tabs", isIn: (texts) => shareWith(/\t/, texts) > 0.8 },
  {
    sign: "a number or an id at the start of each line",
    isIn: (texts, role) => role !== "source" && beginWithOwnNumbers(texts),
  },
];

/** Markup runs through a whole file, so its first lines show it. Evenly spaced ones could miss every timing. */
export function withMarkup(samples: readonly Sample[], { role, title, of }: Texts): Warning[] {
  const texts = samples.slice(0, 40).flatMap((sample) => of(sample) || []);
  const found = MARKUP.find(({ isIn }) => isIn(texts, role));
  if (found === undefined) return [];
  const message = `${title} hold ${found.sign}. All of it is scored as text: give only the sentences, or a table with a header.`;
  return [{ code: "markup-in-text", message }];
}
