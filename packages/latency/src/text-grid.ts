import { InputError, type TimedWord } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";

/** Praat's long and short formats hold the same strings and numbers in the same order. The rest is commentary. */
function valuesOf(text: string): (string | number)[] {
  const values: (string | number)[] = [];
  const parts = text.split('"');
  for (const [index, part] of parts.entries()) {
    const continues = index >= 3 && parts[index - 1] === "";
    if (index % 2 === 1) values.push(continues ? `${values.pop()}"${part}` : part);
    else for (const word of part.split(/[\s=]+/)) if (/^-?[\d.]/.test(word)) values.push(Number(word));
  }
  return values;
}

/** Reads the words of a Praat TextGrid, such as the Montreal Forced Aligner writes, from its tier `words`. */
export function parseTextGrid(text: string, options: { readonly file?: string } = {}): TimedWord[] {
  checkOptionNames("parseTextGrid", options, ["file"]);
  const { file } = options;
  const values = valuesOf(text);
  let position = 0;
  const fail = (problem: string): never => {
    throw new InputError({ file, problem, remedy: 'Give a TextGrid in text form, with an interval tier "words".' });
  };
  const broken = () => fail("the TextGrid is broken or cut short");
  const string = () => (typeof values[position] === "string" ? (values[position++] as string) : broken());
  const number = () => (Number.isFinite(values[position]) ? (values[position++] as number) : broken());
  const skipTimeRange = () => [number(), number()];

  if (values[1] !== "TextGrid") fail("this is not a TextGrid");
  position = 2;
  skipTimeRange();
  const tiers: { name: string; words: TimedWord[] }[] = [];
  for (let tiersLeft = number(); tiersLeft > 0; tiersLeft--) {
    const [hasIntervals, name] = [string() === "IntervalTier", string()];
    skipTimeRange();
    const words: TimedWord[] = [];
    for (let left = number(); left > 0; left--) {
      const startMs = number() * 1000;
      const endMs = hasIntervals ? number() * 1000 : startMs;
      const word = string().trim();
      if (word !== "" && word !== "<eps>") words.push({ word, startMs, endMs });
    }
    if (hasIntervals) tiers.push({ name, words });
  }
  const tier = tiers.find(({ name }) => /\bwords?$/i.test(name)) ?? (tiers.length === 1 ? tiers[0] : undefined);
  return tier?.words ?? fail("the TextGrid has no tier of words");
}
