import { InputError } from "@openstbench/core";
import { counted, trimWhitespace } from "@openstbench/core/internal";
import type { Reading } from "../inputs.ts";
import { checkRowCount, type Table } from "../table.ts";
import { quoteSome } from "../wording.ts";

/** Source, target, hypothesis as the model's tokens, and hypothesis detokenised. The last two begin with a score. */
const TEXT_LINE = /^(?:([ST])-(\d+)|([HD])-(\d+)\t[^\t]*)(?:\t|$)/;

type Sentence = { readonly line: number; readonly texts: Record<string, string> };

/**
 * The output of `fairseq-generate` or `fairseq-interactive`, whole or filtered by `grep`. It comes in the order of
 * batches, and its numbers are the rows of the test set from 0, whatever ids that has. So the rows are put back.
 */
export function parseGenerate(text: string, file: string, { warnings }: Reading): Table {
  const sentences: (Sentence | undefined)[] = [];
  const kinds = new Set<string>();
  let previous: Sentence | undefined;
  for (const [index, content] of text.split("\n").entries()) {
    const match = TEXT_LINE.exec(content);
    if (match === null) continue;
    const [kind, number, line] = [match[1] ?? match[3]!, Number(match[2] ?? match[4]), index + 1];
    checkRowCount(number + 1, file, line);
    sentences[number] ??= { line, texts: {} };
    const sentence = sentences[number];
    // With --nbest, worse hypotheses follow the best directly.
    if (kind in sentence.texts && sentence !== previous) {
      const problem = `sentence ${number} is also on line ${sentence.line}`;
      throw new InputError({ file, line, problem, remedy: "Give the output of one run, on one test set." });
    }
    sentence.texts[kind] ??= trimWhitespace(content.slice(match[0].length));
    kinds.add(kind);
    previous = sentence;
  }

  const output = kinds.has("D") ? "D" : "H";
  const columns = Object.entries({ hypothesis: output, source: "S", reference: "T" }).filter(([, it]) => kinds.has(it));
  const rows = Array.from(sentences, (it) => ({ line: it?.line, cells: columns.map(([, kind]) => it?.texts[kind]) }));
  const lacking = [...rows.keys()].filter((number) => rows[number]!.cells[0] === undefined);
  if (lacking.length > 0) {
    const message = `${file} has no output for ${counted(lacking.length, "sentence")}: ${quoteSome(lacking.map((number) => `${output}-${number}`))}.`;
    warnings.push({ code: "unmatched-samples", message });
  }
  return { file, header: columns.map(([title]) => title), rows, mainText: 0 };
}
