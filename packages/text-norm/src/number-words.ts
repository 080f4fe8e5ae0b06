/** English names of the numbers from 0 to 19, by value. */
export const BELOW_TWENTY = (
  "zero one two three four five six seven eight nine ten " +
  "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
).split(" ");

/** From 20 to 90. */
export const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** The powers of a thousand, from the first. */
export const SCALES =
  "thousand million billion trillion quadrillion quintillion sextillion septillion octillion nonillion decillion".split(
    " ",
  );

const IRREGULAR_ORDINALS: Readonly<Record<string, string>> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};

export const ordinalOf = (name: string): string => IRREGULAR_ORDINALS[name] ?? `${name.replace(/y$/, "ie")}th`;

export const pluralOf = (name: string): string => `${name.replace(/y$/, "ie").replace(/x$/, "xe")}s`;

/** What follows the digits of an ordinal, as in `21st`, for its last word. */
export const ordinalSuffixOf = (name: string): string => ordinalOf(name).slice(-2);
