import type { Sample, Warning } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { quote } from "../wording.ts";
import { linesOf, shareWith, type Texts } from "./texts.ts";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

const PRINTED = anyOf(
  /^\[[[(\s]*(?:[bu]?["']|\{|-?\d+,|\w+\().*["'\d\])}],?\s*\]$/, // ['a'], [{…}], [17, 4]
  /^\{\s*["']?\w+["']?\s*:.*\}$/, // {'text': 'a'}
  /^\(["'](?:.*["'],|(?=.*["'], ).*)\)$/, // ('a',) and ('a', 0.9), but not a quotation in brackets
  /^b(?:'.*'|".*")$/,
  /^[A-Za-z_][\w.]*\((?:\w+=|[["']).*\)$/, // CString('a'), Result(text='a'), tensor([17, 4])
  /^\[object \w+\]$|^<[\w.]+ object at 0x\w+>$/,
);

/** A sentence may end in a file's name, so a path with spaces must have a folder. fairseq adds an offset and a length. */
const CLIP_PATH = /^(?:\S*|(?=\S*[/\\]).*)\.(?:wav|flac|mp3|ogg|opus|m4a|aac|webm|mp4|aiff?|sph)(?::\d+){0,2}$/i;

/** Both patterns look only at the ends of a text, so the middle of a long one need not be searched. */
const endsOf = (text: string) => (text.length > 400 ? text.slice(0, 200) + text.slice(-200) : text);

const KINDS = [
  {
    code: "printed-values",
    pattern: PRINTED,
    share: 0.5,
    what: "lists or objects as a program prints them",
    remedy: () => "Brackets and quotes are scored as text: write out only the sentence.",
  },
  {
    code: "paths-as-text",
    pattern: CLIP_PATH,
    share: 0.8,
    what: "paths of audio clips",
    remedy: () =>
      `They are scored as text: give clips with ${optionWord("sourceAudio")} or ${optionWord("targetAudio")}, or in a column of that name.`,
  },
];

/** Texts that are something else than sentences. */
export function notSentences(samples: readonly Sample[], texts: Texts): Warning[] {
  const lines = linesOf(samples, texts).map(endsOf);
  const found = KINDS.find(({ pattern, share }) => shareWith(pattern, lines) > share);
  if (found === undefined) return [];
  const { code, pattern, what, remedy } = found;
  const example = quote(lines.find((line) => pattern.test(line))!);
  return [{ code, message: `${texts.title} are ${what}, such as ${example}. ${remedy()}` }];
}
