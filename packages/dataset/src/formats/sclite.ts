// The input formats of NIST's sclite, which Kaldi, ESPnet and most aligners write.
import { InputError } from "@openstbench/core";
import { groupedBy, trimWhitespace } from "@openstbench/core/internal";
import type { Reading } from "../inputs.ts";
import { checkRowCount, type Table } from "../table.ts";
import { quote, quoteSome } from "../wording.ts";
import { joinPieces } from "./join-pieces.ts";
import { splitLines } from "./lines.ts";

function filledLines(text: string, file: string) {
  const lines = splitLines(text);
  checkRowCount(lines.length, file);
  return lines.flatMap((content, index) =>
    content === "" || content.startsWith(";;") ? [] : { content, line: index + 1 },
  );
}

const tableOf = (file: string, rows: Table["rows"]): Table => ({ file, header: ["id", "text"], rows, mainText: 1 });

/** Sphinx adds its score after the id. */
function splitTrn(content: string): [id: string, text: string] | undefined {
  const start = content.lastIndexOf("(");
  const id = /^\((\S+)(?: +-?\d+)?\)$/.exec(content.slice(start))?.[1];
  return id === undefined ? undefined : [id, trimWhitespace(content.slice(0, start))];
}

/** A line per utterance: its text, then its id in brackets. */
export function parseTrn(text: string, file: string, { warnings }: Reading, isNamedSo: boolean): Table | undefined {
  const rows = filledLines(text, file).map(({ content, line }) => ({ line, cells: splitTrn(content) ?? [] }));
  const ids = rows.flatMap(({ cells: [id] }) => id ?? []);
  if (!isNamedSo) {
    // Sentences may end in a year or a remark, but not all of them, each in another code.
    if (new Set(ids.filter((id) => /\d/.test(id) && /[A-Za-z_-]/.test(id))).size < rows.length) return undefined;
    const message = `${file}: the brackets that end each line (${quoteSome(ids, 2)}) were read as its id, as in sclite's trn files.`;
    warnings.push({ code: "ids-in-lines", message });
  }
  // The extension also stands for "train", and a sentence may end in a remark.
  if (ids.length === 0 || ids.length < rows.length / 2) return undefined;
  const line = rows.find(({ cells }) => cells.length === 0)?.line;
  if (line !== undefined) {
    const remedy = "End each line of a trn file as in: Good morning. (spk1-utt7)";
    throw new InputError({ file, line, problem: "this line does not end in an id", remedy });
  }
  const alternation = rows.find(({ cells }) => ["{ ", " / ", " }"].every((mark) => cells[1]!.includes(mark)));
  if (alternation) {
    const message = `${file}:${alternation.line}: alternatives such as { a / b } are scored as text, where sclite would choose one.`;
    warnings.push({ code: "markup-in-text", message });
  }
  return tableOf(file, rows);
}

const SECONDS = /^\d+(\.\d*)?(e[-+]?\d+)?$|^\.\d+$/;
const CTM_LINE = "Each line of a CTM file is as in: talk1 A 0.40 0.30 word";

function ctmWord({ content, line }: { content: string; line: number }, file: string) {
  const [recording = "", channel = "", start = "", duration = "", word, confidence = "NA"] = content.split(/[ \t]+/, 6);
  if (word?.startsWith("<ALT")) {
    const remedy = "Keep one word for each place.";
    throw new InputError({ file, line, problem: "alternative words cannot be scored", remedy });
  }
  const hasNumbers = SECONDS.test(start) && SECONDS.test(duration);
  if (word === undefined || !hasNumbers || (Number.isNaN(Number(confidence)) && confidence !== "NA")) {
    const problem = `${quote(content)} is not one word with its times`;
    throw new InputError({ file, line, problem, remedy: CTM_LINE });
  }
  return { recording, channel, startSeconds: Number(start), word, line };
}

/** A line per word. Each recording, or each of its channels, gives one text, with its words in the order of time. */
export function parseCtm(text: string, file: string): Table {
  const words = filledLines(text, file).map((line) => ctmWord(line, file));
  const rows = [...groupedBy(words, ({ recording }) => recording)].flatMap(([recording, all]) => {
    const channels = groupedBy(all, ({ channel }) => channel);
    return [...channels].map(([channel, own]) => {
      const spoken = own.toSorted((a, b) => a.startSeconds - b.startSeconds).map(({ word }) => word);
      const id = channels.size > 1 ? `${recording}-${channel}` : recording;
      return { line: own[0]!.line, cells: [id, joinPieces(spoken)] };
    });
  });
  return tableOf(file, rows);
}
