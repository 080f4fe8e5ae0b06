import { InputError, type Warning } from "@openstbench/core";
import { checkOptions, FLAG, oneOf } from "@openstbench/core/internal";
import type { Entries, LogEntry } from "./entry.ts";
import { readJsonRecords } from "./json-lines.ts";
import { readResegmented } from "./omnisteval.ts";
import { isOwnRecord } from "./own.ts";
import type { FileRecord } from "./records.ts";
import { readSimulEval } from "./simuleval.ts";
import { readSimulstream, TOKEN_JOINS, type TokenJoin } from "./simulstream.ts";

/** The tool that wrote a streaming log, as told from its content. */
export type LogFormat = "openstbench" | "simuleval" | "simulstream" | "omnisteval";

/** The name of a log, and how to read what its format leaves open. */
export type ParseLogOptions = {
  /** For messages. */
  readonly file?: string;
  /** Removes the `</s>` that ends each output in a log of SimulEval 1.0. Published figures count it. */
  readonly stripEos?: boolean;
  /** For a simulstream log. By default it is told from the tokens. */
  readonly tokenJoin?: TokenJoin;
};

/** A log's entries in one shape, whichever tool wrote it. */
export type ParsedLog = Entries & { readonly format: LogFormat };

const KINDS = "SimulEval's instances.log, simulstream's metrics log or OmniSTEval's instances.resegmented.jsonl";

function formatOf(record: FileRecord): LogFormat {
  const hasAny = (...keys: string[]) => keys.some((key) => key in record.fields);
  if (isOwnRecord(record)) return "openstbench";
  if (hasAny("delays")) return "simuleval";
  if (hasAny("emission_cu", "segid")) return "omnisteval";
  if (hasAny("model_loading_time", "metadata", "generated_tokens")) return "simulstream";
  if (hasAny("prediction")) return "simuleval";
  return record.fail('this is not a streaming log: it has no "delays" and no "generated_tokens"', `Give ${KINDS}.`);
}

/** Signs that a log's numbers are not in the unit that its format prescribes. */
function unitWarnings(entries: readonly LogEntry[]): Warning[] {
  const utterances = entries.flatMap(({ id, trace }) =>
    trace?.sourceType === "speech" && trace.sourceLength && !trace.sentence && trace.output.delays.length > 0
      ? [{ id, sourceMs: trace.sourceLength, lastMs: trace.output.delays.at(-1)! }]
      : [],
  );
  if (utterances.length > 0 && utterances.every(({ lastMs }) => lastMs > 0 && lastMs < 100)) {
    return [
      { code: "times-look-like-seconds", message: "All delays are under 100. They are read as ms, not seconds." },
    ];
  }
  const samples = utterances.filter(({ sourceMs, lastMs }) => lastMs > 1.1 * sourceMs + 1000).map(({ id }) => id);
  const message = "Delays run far past the end of the source. Both should be in ms.";
  return samples.length === 0 ? [] : [{ code: "delays-past-source", message, samples }];
}

/** Reads the text of a streaming log, whose format is told from its content. Entries come in the test set's order. */
export function parseLog(text: string, options: ParseLogOptions = {}): ParsedLog {
  const { file, ...reading } = options;
  checkOptions("parseLog", reading, { stripEos: FLAG, tokenJoin: oneOf(TOKEN_JOINS) });
  const { records, unfinishedLine } = readJsonRecords(text, file, (whole) => whole.some(isOwnRecord));
  const format = records[0] && formatOf(records[0]);
  const read = format === "omnisteval" ? readResegmented : format === "simulstream" ? readSimulstream : readSimulEval;
  const { entries, warnings } = read(records, options);
  if (format === undefined || entries.length === 0) {
    throw new InputError({ file, problem: "the log has no samples", remedy: `Give ${KINDS}.` });
  }
  if (unfinishedLine !== undefined) {
    const message = `Line ${unfinishedLine} of the log is unfinished, as after an interrupted run, and was left out.`;
    warnings.push({ code: "unfinished-log", message });
  }
  return { format, entries, warnings: [...warnings, ...unitWarnings(entries)] };
}
