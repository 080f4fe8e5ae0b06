import { trimWhitespace } from "@openstbench/core/internal";

/** Every line, trimmed. A blank one stays, and only `\n` ends one. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines.map(trimWhitespace);
}

/** Splits a line of Kaldi's `text` or `wav.scp`, or of a headerless id-and-text table. The value may be empty. */
export function splitId(line: string): [id: string, value: string] {
  const end = line.search(/[ \t]/);
  return end === -1 ? [line, ""] : [line.slice(0, end), trimWhitespace(line.slice(end))];
}

/** Before a space an id must look like no word or number, as `utt_7` and `1688-142285-0002` do. Before a tab, `7` will do. */
const LEADING_ID =
  /^(?:(?=[^\s]{0,99}\d)[\w.:/-]{1,100}\t|(?=[^\s]{0,99}\d)(?=[^\s]{0,99}[A-Za-z_-])\w[\w.-]{0,98}\w )/;

/** A few sentences may all begin like ids, with `G7` or `1st`. So few are ids only if they differ just in their numbers. */
const FEW_LINES = 4;

/** Whether every line begins with an id of its own. A line may be an id alone, for an empty text. */
export function beginWithIds(lines: readonly string[]): boolean {
  const ids = new Set<string>();
  let withText = 0;
  for (const line of lines) {
    if (line === "") continue;
    const [id, value] = splitId(line);
    if (ids.has(id) || !LEADING_ID.test(value === "" ? `${id}\t` : line)) return false;
    ids.add(id);
    if (value !== "") withText++;
  }
  if (ids.size < 2 || withText === 0) return false;
  if (ids.size > FEW_LINES || lines.some((line) => line.includes("\t"))) return true;
  return new Set([...ids].map((id) => id.replace(/\d+/g, "0"))).size === 1;
}

/** Among this many sentences, two begin with the same word. */
const MANY_LINES = 30;

/** Whether a file that is named `text` is Kaldi's, or sentences that happen to have that name. `undefined` if it could be either. */
export function isKaldiText(lines: readonly string[]): boolean | undefined {
  const firstWords = lines.filter((line) => line !== "").map((line) => splitId(line)[0]);
  const plain = firstWords.filter((word) => /^[!-~]+$/.test(word));
  if (plain.filter((word) => /[\d_]/.test(word)).length > 0.8 * firstWords.length) return true;
  if (new Set(plain).size < firstWords.length) return false;
  return firstWords.length >= MANY_LINES || undefined;
}
