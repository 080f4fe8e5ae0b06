import { InputError } from "@openstbench/core";
import { checkOptionNames, loadPart } from "@openstbench/core/internal";
import { recordingName, refuseSharedName } from "./logs/entry.ts";
import { readJsonRecords } from "./logs/json-lines.ts";
import { FileRecord, type Line, linesOf, nonBlank, show } from "./logs/records.ts";

/** Where one reference sentence lies. A segmentation of plain text has no times. */
export type SentenceSpan = { readonly recording: string; readonly offsetMs?: number; readonly durationMs?: number };

/** Real segmentations nest two deep. The YAML parser recurses, so on a deeply nested file it runs long and then fails. */
const MAX_NESTING = 64;

const EXAMPLE = "Each sentence needs a line such as: - {duration: 2.0, offset: 2.5, wav: talk1.wav}";

/** `- {duration: 2.0, offset: 2.5, wav: a.wav}` with nothing quoted. Nearly every file is of this form, and needs no YAML parser. */
function plainFlowMapping(text: string): Record<string, string> | undefined {
  const pairs = /^- \{([\w ,.:/+-]*)\}$/
    .exec(text)?.[1]
    ?.split(", ")
    .map((pair) => pair.trim().split(": "));
  if (!pairs?.every((pair) => pair.length === 2 && pair.every((part) => /^[^ ,:]+$/.test(part)))) return undefined;
  const mapping = Object.fromEntries(pairs);
  return Object.keys(mapping).length === pairs.length ? mapping : undefined;
}

/** OmniSTEval's segmentation of plain text: `docid=0,segid=0`. */
function documentLine(text: string): Record<string, string> | undefined {
  const docid = /^docid=([^,]+), ?segid=\d+$/.exec(text)?.[1];
  return docid === undefined ? undefined : { docid };
}

/** Kaldi's `segments`: utterance, recording, start and end. */
function kaldiLine(text: string): Record<string, unknown> | undefined {
  const [, wav, start, end] = /^[^\s{[-]\S*\s+(\S+)\s+([\d.]+)\s+([\d.]+)$/.exec(text) ?? [];
  return wav === undefined ? undefined : { wav, offset: start, duration: Number(end) - Number(start) };
}

function byLine(lines: readonly Line[], read: (text: string) => Record<string, unknown> | undefined, file?: string) {
  const records: FileRecord[] = [];
  for (const { text, line } of lines) {
    const fields = read(text);
    if (fields === undefined) return undefined;
    records.push(new FileRecord(fields, file, line));
  }
  return records;
}

function checkNesting(lines: readonly Line[], file?: string): void {
  let brackets = 0;
  for (const { text, line } of lines) {
    let depth = text.match(/[-?:](?=\s)/g)?.length ?? 0;
    for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
      brackets = Math.max(0, brackets + ("[{".includes(bracket) ? 1 : -1));
      depth = Math.max(depth, brackets);
    }
    if (depth > MAX_NESTING) {
      throw new InputError({ file, line, problem: `it nests over ${MAX_NESTING} deep`, remedy: EXAMPLE });
    }
  }
}

async function readYaml(text: string, file?: string): Promise<FileRecord[]> {
  const { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } = await loadPart("yaml", () => import("yaml"));
  const lineCounter = new LineCounter();
  const fail = (offset: number, problem: string): never => {
    throw new InputError({ file, line: lineCounter.linePos(offset).line || 1, problem, remedy: EXAMPLE });
  };
  // Under the failsafe schema every value is a string, so that a recording named 007 keeps its zeros.
  const { contents, errors } = parseDocument(text, { schema: "failsafe", lineCounter, prettyErrors: false });
  if (errors[0] !== undefined) fail(errors[0].pos[0], `this is not YAML: ${show(errors[0].message)}`);
  if (!isSeq(contents)) return fail(0, "this is not a list of sentences");
  return contents.items.map((item) => {
    const offset = (isNode(item) && item.range?.[0]) || 0;
    if (!isMap(item)) return fail(offset, "this item has no keys");
    const pairs = item.items.flatMap(({ key, value }) =>
      isScalar(key) && isScalar(value) ? [[key.value, value.value]] : [],
    );
    // In a flow mapping, `duration: 2,5` is the duration 2 and a key 5.
    if (item.items.some(({ key, value }) => value === null && isScalar(key) && /^\d/.test(String(key.value)))) {
      fail(offset, "a number has a decimal comma");
    }
    return new FileRecord(Object.fromEntries(pairs), file, lineCounter.linePos(offset).line);
  });
}

async function recordsOf(text: string, file?: string): Promise<FileRecord[]> {
  const all = linesOf(text);
  const lines = nonBlank(all);
  const plain =
    byLine(lines, plainFlowMapping, file) ?? byLine(lines, documentLine, file) ?? byLine(lines, kaldiLine, file);
  if (plain !== undefined) return plain;
  if (/^[\s[]*\{\s*"/.test(all.join("\n"))) return readJsonRecords(text, file).records;
  checkNesting(lines, file);
  return readYaml(all.join("\n"), file);
}

function spanOf(record: FileRecord): SentenceSpan {
  if (record.has("docid") && !record.has("wav")) return { recording: record.name("docid") };
  const recording = recordingName(record.name("wav"));
  const [offset, duration] = [record.number("offset"), record.number("duration")];
  if (recording === "") record.fail('"wav" is empty', EXAMPLE);
  if (offset < 0 || duration < 0) record.fail("a sentence has a negative offset or duration", EXAMPLE);
  return { recording, offsetMs: offset * 1000, durationMs: duration * 1000 };
}

/**
 * Reads the segmentation of long recordings, a span for each line of the reference: IWSLT's and MuST-C's YAML, the
 * same as JSON, Kaldi's `segments`, or OmniSTEval's `docid=0,segid=0` lines.
 */
export async function parseSegmentation(
  text: string,
  options: { readonly file?: string } = {},
): Promise<SentenceSpan[]> {
  checkOptionNames("parseSegmentation", options, ["file"]);
  const { file } = options;
  const records = await recordsOf(text, file);
  if (records.length === 0) throw new InputError({ file, problem: "there are no sentences", remedy: EXAMPLE });
  const spans = records.map(spanOf);
  const paths = new Map<string, unknown>();
  for (const [i, { recording }] of spans.entries()) {
    const record = records[i]!;
    if (paths.has(recording) && spans[i - 1]!.recording !== recording) {
      record.fail(`the sentences of ${show(recording)} resume here`, "Keep each recording's sentences together.");
    }
    if (paths.has(recording) && paths.get(recording) !== record.fields.wav) refuseSharedName(record, recording);
    paths.set(recording, record.fields.wav);
  }
  return spans;
}
