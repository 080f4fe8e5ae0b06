import type { Sample, Warning } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { quoteSome } from "../wording.ts";
import { probed, type Texts } from "./texts.ts";

const PROBES = 300;

/** A later byte of a UTF-8 character, as Latin-1 or Windows-1252 shows it. */
const LATER_BYTE = "[\\x80-\\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]";

// Sound text has such pairs too, as in „Gruß“ or « café », so each pattern asks for more than one pair.
const GARBLED = [
  "Ã[\\xa0-\\xbfŸ]|â€|\\ufffd",
  `[a-z][Â-Å]${LATER_BYTE}|[ÃÅ]${LATER_BYTE}[a-z]{2}`, // Other Latin letters, within a word
  `(?:[Î-Û]${LATER_BYTE}){2}`, // Greek, Cyrillic, Armenian, Hebrew, Arabic
  `(?:[à-ï]${LATER_BYTE}{2}){2}`, // The scripts of India and of East Asia
  `áº${LATER_BYTE}|á»${LATER_BYTE}[a-z]`, // Vietnamese
];

const DAMAGE = [
  {
    code: "control-characters",
    // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
    pattern: /[\x00-\x08\x0e-\x1b]/,
    what: "control characters, such as a terminal's colour codes",
    remedy: "remove them",
  },
  {
    code: "garbled-text",
    pattern: new RegExp(GARBLED.join("|")),
    what: "characters garbled by a wrong encoding",
    remedy: "keep the text in UTF-8 at every step",
  },
  {
    code: "html-entities",
    pattern: /&(quot|apos|amp|nbsp|#39);/,
    what: "HTML escapes, such as &quot; for a quote",
    remedy: "unescape them",
  },
  {
    code: "backslash-escapes",
    pattern: /\\(?:["']|u[\da-fA-F]{4}|x[c-f][\da-f]\\x[89ab])/,
    what: 'backslash escapes, such as \\" for a quote or \\u00e9 for a letter',
    remedy: "unescape them",
  },
  {
    code: "special-tokens",
    pattern: /<<unk>>/,
    what: "fairseq's <<unk>> in place of a word",
    remedy: "give the test set's own references",
  },
  {
    code: "spreadsheet-error",
    pattern: /^#(NAME\?|N\/A|REF!|VALUE!|ERROR!)$/,
    what: "a spreadsheet's error value in place of the text",
    remedy: "format the cells as text and enter them again",
  },
];

const ANY_DAMAGE = new RegExp(DAMAGE.map(({ pattern }) => pattern.source).join("|"));

/** Text that was harmed on its way. */
export function damaged(samples: readonly Sample[], { title, of }: Texts): Warning[] {
  const isSuspect = (sample: Sample) => ANY_DAMAGE.test(of(sample) ?? "");
  if (!probed(samples, PROBES).some(isSuspect)) return [];
  const suspects = samples.filter(isSuspect);
  return DAMAGE.flatMap(({ code, pattern, what, remedy }) => {
    const ids = suspects.filter((sample) => pattern.test(of(sample)!)).map(({ id }) => id);
    const message = `${title} hold ${what}, in ${counted(ids.length, "sample")}: ${quoteSome(ids)}. They are scored as they are: ${remedy}.`;
    return ids.length === 0 ? [] : [{ code, message, samples: ids }];
  });
}
