import { firstFew, isFlag, optionWord, quote, shortened, withoutControls } from "@openstbench/core/internal";

export { quote };

/** An entry of an option that holds a user's text, and is as safe. A flag is quoted whole, as it may hold spaces. */
export function quotedEntry(name: "columns" | "labels", key: string, value: string, maxLength = 60): string {
  if (isFlag(name)) return quote(optionWord(name, [key, value]), maxLength);
  return withoutControls(optionWord(name, [shortened(key, maxLength), shortened(value, maxLength)]));
}

/** The first few of `items`, quoted. */
export const quoteSome = (items: readonly string[], most = 3): string => firstFew(items, most, quote);

/** The line, counted from 1, on which the character at `offset` stands. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
