// SubRip and WebVTT. The parsers on npm drop or merge a damaged cue without a word, which would shift every later one.
import { type Cue, InputError } from "@openstbench/core";
import { checkOptionNames, quote, trimWhitespace } from "@openstbench/core/internal";
import { decodeHTMLStrict } from "entities/decode";

/** A cue as the file has it. `line` is that of its times. */
type Block = { readonly line: number; readonly startMs: number; readonly endMs: number; readonly lines: string[] };

const TIME = String.raw`(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?`;
const TIMING = new RegExp(String.raw`^(${TIME}) *--> *(${TIME})(?:[ \t]|$)`);
/** Meant as a timing, whether or not it is a sound one. */
const LIKE_TIMING = /^-?\d+[:.]\d\d\S{0,12} *-+ *>|^\d+:\d\d:\d\d[,.:]\d{3}\b/;
const EXAMPLE = "A cue is its number, a line such as 00:00:01,000 --> 00:00:03,500, its text and a blank line.";

function millisecondsOf(time: string): number {
  const [clock = "", fraction = ""] = time.split(/[.,]/);
  const seconds = clock.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return seconds * 1000 + Number(fraction.padEnd(3, "0"));
}

/** Styles, voices, karaoke times and the readings above kanji. Any other tag, such as `<unk>`, is text. */
const MARKUP = /<rt>[^<]*|<\/?(?:[biuscv]|font|lang|ruby|rt)(?:[ .][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}/gi;

/** What converters leave of the breaks in ASS and TTML. */
const LINE_BREAK = /\\N|<(?:br|BR) ?\/?>/;

function blocksOf(lines: readonly string[], isVtt: boolean, file: string | undefined): Block[] {
  const cues: Block[] = [];
  let state: "text" | "between" | "aside" = isVtt ? "aside" : "between";
  for (const [index, content] of lines.entries()) {
    const line = index + 1;
    const fail = (problem: string): never => {
      throw new InputError({ file, line, problem, remedy: EXAMPLE });
    };
    const [, start, end] = TIMING.exec(content) ?? [];
    const next = lines[index + 1] ?? "";
    const isNumber = /^\d+$/.test(content);
    if (start && end) {
      cues.push({ line, startMs: millisecondsOf(start), endMs: millisecondsOf(end), lines: [] });
      if (cues.at(-1)!.endMs < cues.at(-1)!.startMs) fail("this cue ends before it starts");
      state = "text";
    } else if (isVtt && cues.length === 0 && content.startsWith("WEBVTT")) {
      state = "aside";
    } else if (content === "") {
      // YouTube begins a cue with a line that holds only a space.
      if (cues.at(-1)?.line !== line - 1 || !isVtt || !beginsText(next, lines[index + 2])) state = "between";
    } else if (state === "aside" || (isVtt && state === "between" && ASIDE.test(content))) {
      state = "aside";
    } else if (LIKE_TIMING.test(content)) {
      fail(`cannot read the times in ${quote(content)}`);
    } else if (!LIKE_TIMING.test(next) || !(isNumber || (isVtt && state === "between"))) {
      // A blank line within a cue is common in SubRip files, and players show what follows it.
      const isStray = state === "between" && (isVtt || isNumber || cues.length === 0);
      if (isStray) fail(`${quote(content)} belongs to no cue`);
      cues.at(-1)!.lines.push(content);
    }
  }
  return cues;
}

const ASIDE = /^(NOTE|STYLE|REGION)(\s|$)/;

const beginsText = (content: string, next = "") => content !== "" && !ASIDE.test(content) && !LIKE_TIMING.test(next);

function cueOf({ startMs, endMs, lines: written }: Block, isVtt: boolean): Cue {
  const lines = written
    .flatMap((line) => line.replace(MARKUP, "").split(LINE_BREAK))
    .map((line) => (isVtt ? decodeHTMLStrict(line) : line).trim())
    .filter((line) => line !== "");
  const isPlain = isVtt || lines.join("\n") === written.join("\n");
  return isPlain ? { startMs, endMs, lines } : { startMs, endMs, lines, markedUp: written };
}

/** The cues, and the line on which each begins. `undefined` if nothing in the text is meant as a cue. */
export function findCues(text: string, file: string | undefined, checkLineCount?: (lines: number) => void) {
  const isVtt = /^\s*WEBVTT\b/.test(text);
  const lines = text
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .map(trimWhitespace);
  if (!isVtt && !lines.some((content) => LIKE_TIMING.test(content))) return undefined;
  checkLineCount?.(lines.length);
  const blocks = blocksOf(lines, isVtt, file);
  return { cues: blocks.map((block) => cueOf(block, isVtt)), lineNumbers: blocks.map(({ line }) => line) };
}

/** The cues in the text of a SubRip or WebVTT file. A damaged one is an `InputError`, which names `file` and the line. */
export function parseSubtitles(text: string, options: { readonly file?: string } = {}): Cue[] {
  checkOptionNames("parseSubtitles", options, ["file"]);
  const cues = findCues(text, options.file)?.cues;
  if (cues || text.trim() === "") return cues ?? [];
  const problem = `found no SubRip or WebVTT cue in ${quote(text)}`;
  throw new InputError({ file: options.file, problem, remedy: `Give the file's content. ${EXAMPLE}` });
}
