import { firstFew, isFlag, optionWord } from "@openstbench/core/internal";

const shortened = (text: string, maxLength: number) =>
  text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;

const withoutControls = (text: string) =>
  text
    .replaceAll("\t", "\\t")
    .replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A user's text as it may stand in a message: short, quoted, and unable to steer a terminal. */
export const quote = (text: string, maxLength = 60): string => `"${withoutControls(shortened(text, maxLength))}"`;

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
