import { firstFew } from "@openstbench/core/internal";

/** A user's text as it may stand in a message: short, quoted, and unable to steer a terminal. */
export function quote(text: string, maxLength = 60): string {
  const shown = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
  return `"${shown.replaceAll("\t", "\\t").replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`;
}

/** The first few of `items`, quoted. */
export const quoteSome = (items: readonly string[], most = 3): string => firstFew(items, most, quote);

/** The line, counted from 1, on which the character at `offset` stands. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
