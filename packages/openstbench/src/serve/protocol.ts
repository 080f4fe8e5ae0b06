// What a line of `openstbench serve` says, in each direction.
import { InputError, isOpenSTBenchError, type Run } from "@openstbench/core";
import { checkOptions, isRecord, messageOf, type OptionRule } from "@openstbench/core/internal";
import { loadRecords, type ScoreInputs } from "@openstbench/dataset/internal";
import { terminalText } from "@openstbench/report";
import { LIST } from "../evaluators/options.ts";
import { CALL_RULES, type CallSettings, NAMES, OBJECT, type ScoreRequest } from "../scorer/request.ts";
import { LONGEST_LINE_BYTES } from "./lines.ts";

export type Id = string | number;

export type Message = { readonly id?: Id; readonly cancel?: Id; readonly [key: string]: unknown };

export type Languages = Pick<CallSettings, "sourceLang" | "targetLang">;

const inSnakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Latency is scored from logs, which are not samples. */
const SETTINGS = (Object.keys(CALL_RULES) as (keyof CallSettings)[]).filter((name) => name !== "latency");

const ID: OptionRule = [
  (value) => typeof value === "string" || (typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER),
  "a string, or a number below 2^53, since a larger one would come back changed",
];

const RULES: Record<string, OptionRule> = {
  id: ID,
  samples: LIST,
  columns: OBJECT,
  ...Object.fromEntries(SETTINGS.map((name) => [inSnakeCase(name), CALL_RULES[name]])),
  // Names only: a description would let a request import a module.
  metrics: NAMES,
};

const UTF_8 = new TextDecoder("utf-8", { fatal: true });

function badLine(problem: string, remedy: string, cause?: unknown): InputError {
  return new InputError({ problem, remedy }, { cause });
}

function textOf(line: Buffer | null): string {
  if (line === null) {
    const problem = `the request is over the limit of ${LONGEST_LINE_BYTES / 2 ** 20} MB`;
    throw badLine(problem, "Send its samples in several requests.");
  }
  try {
    return UTF_8.decode(line);
  } catch (cause) {
    throw badLine("the request is not UTF-8", "Write it as UTF-8, or with \\u escapes.", cause);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw badLine(`the request is not JSON (${messageOf(cause)})`, "Write each request as JSON on one line.", cause);
  }
}

/** `undefined` for an empty line. A `null`, as Python writes `None`, counts as not given. */
export function messageIn(line: Buffer | null): Message | undefined {
  const text = textOf(line);
  if (text.trim() === "") return undefined;
  const value = parse(text);
  if (!isRecord(value)) throw badLine("the request is not an object", 'Write it as { "id": 1, "samples": [ … ] }.');
  const message = Object.fromEntries(Object.entries(value).filter(([, given]) => given !== null));
  if ("cancel" in message) checkOptions("a cancellation", message, { cancel: ID });
  else checkOptions("the request", { id: message.id }, { id: ID });
  return message;
}

/** `defaults` are the server's own, for the samples that name no language in a request that names none. */
export function requestIn(message: Message, defaults: Languages): ScoreRequest {
  checkOptions("the request", message, RULES);
  if (!Array.isArray(message.samples)) throw badLine("the request has no samples", 'Give a list of them as "samples".');
  const settings: CallSettings = Object.fromEntries(SETTINGS.map((name) => [name, message[inSnakeCase(name)]]));
  const { sourceLang = defaults.sourceLang, targetLang = defaults.targetLang } = settings;
  const columns = message.columns as ScoreInputs["columns"];
  return { ...settings, ...loadRecords(message.samples, "samples", { sourceLang, targetLang, columns }) };
}

/** JSON leaves some characters as they are at which a reader ends a line, or which a terminal obeys. */
const lineOf = (answer: object) => `${terminalText(JSON.stringify(answer))}\n`;

export const answerLine = (id: Id | undefined, { result, samples }: Run) => lineOf({ id: id ?? null, result, samples });

export const CANCELLED = new DOMException("the request was cancelled", "AbortError");

export function errorLine(id: Id | undefined, line: number, error: unknown): string {
  const code = isOpenSTBenchError(error) ? error.code : error === CANCELLED ? "CANCELLED" : "UNFORESEEN";
  return lineOf({ id: id ?? null, error: { message: messageOf(error), code, line } });
}
