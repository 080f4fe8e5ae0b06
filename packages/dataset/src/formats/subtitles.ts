// SubRip and WebVTT. The parsers on npm drop or merge a damaged cue without a word, which would shift every later one.
import { parse } from "node:path";
import { InputError } from "@openstbench/core";
import { expectedScripts } from "@openstbench/language-policy";
import { decodeHTMLStrict } from "entities/decode";
import type { Reading } from "../inputs.ts";
import { checkRowCount, type Table } from "../table.ts";
import { quote } from "../wording.ts";
import { joinPieces } from "./join-pieces.ts";
import { splitLines } from "./lines.ts";

/** `lines` are as shown, without markup. `line` is that of the cue's times in the file. */
type Cue = { readonly line: number; readonly startMs: number; readonly endMs: number; readonly lines: string[] };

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

function cuesOf(lines: readonly string[], isVtt: boolean, file: string): Cue[] {
  const cues: Cue[] = [];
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
      for (const shown of content.replace(MARKUP, "").split(LINE_BREAK)) {
        cues.at(-1)!.lines.push((isVtt ? decodeHTMLStrict(shown) : shown).trim());
      }
    }
  }
  return cues;
}

const ASIDE = /^(NOTE|STYLE|REGION)(\s|$)/;

const beginsText = (content: string, next = "") => content !== "" && !ASIDE.test(content) && !LIKE_TIMING.test(next);

/** Players pair `talk.de.srt` with `talk.wav`. */
function recordingOf(file: string): string {
  const { name } = parse(file.replace(/\.gz$/i, ""));
  const { name: bare, ext } = parse(name);
  return (expectedScripts(ext.slice(1)).length > 0 ? bare : name).normalize("NFC");
}

/** Live captions scroll: each cue repeats the last line of the one before. */
function isRolling(cues: readonly Cue[]): boolean {
  const shown = cues.map(({ lines }) => lines.filter((line) => line !== ""));
  const repeats = shown.filter(([first], index) => first !== undefined && first === shown[index - 1]?.at(-1));
  return repeats.length > Math.max(2, cues.length / 2);
}

/** A row per cue, with its place in the recording. */
export function parseSubtitles(text: string, file: string, { warnings }: Reading): Table | undefined {
  const isVtt = /^\s*WEBVTT\b/.test(text);
  const lines = splitLines(text.replace(/^\s*WEBVTT\b/, (start) => start.replace("WEBVTT", "NOTE ")));
  if (!isVtt && !lines.some((content) => LIKE_TIMING.test(content))) return undefined;
  checkRowCount(lines.length, file);
  const cues = cuesOf(lines, isVtt, file);
  if (isRolling(cues)) {
    const message = `${file}: most cues repeat the last line of the one before, as scrolling captions do. The repeats are scored too.`;
    warnings.push({ code: "markup-in-text", message });
  }
  const recording = recordingOf(file);
  return {
    file,
    header: ["text", "time"],
    rows: cues.map(({ line, lines, startMs, endMs }) => ({
      line,
      cells: [joinPieces(lines), `${startMs} to ${endMs}`],
    })),
    mainText: 0,
    spans: cues.map(({ startMs, endMs }) => ({ recording, offsetMs: startMs, durationMs: endMs - startMs })),
  };
}
