import { walkXml } from "./xml.ts";

/** A character that XML cannot hold is written `_x000D_`, and an underscore that would read as one `_x005F_`. */
export const unescaped = (text: string): string =>
  text.includes("_x")
    ? text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;

/** Whether an element holds a string's own text, plain or in a styled run. A phonetic run (`rPh`) is a reading aid. */
export const isStringText = (name: string, parent: string | undefined): boolean => name === "t" && parent !== "rPh";

/** The strings to which cells refer by number. */
export function sharedStringsOf(xml: string): string[] {
  const strings: string[] = [];
  let current = "";
  let isInText = false;
  walkXml(xml, {
    open(name, _, parent) {
      if (name === "si") current = "";
      isInText = isStringText(name, parent);
    },
    text(piece) {
      if (isInText) current += piece;
    },
    close(name) {
      isInText = false;
      if (name === "si") strings.push(unescaped(current));
    },
  });
  return strings;
}
