import { readFileSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type Fault, InputError, type Warning } from "@openstbench/core";
import { checkOptionNames, messageOf } from "@openstbench/core/internal";
import { decodeText } from "./encoding.ts";
import type { Reading } from "./inputs.ts";
import { INPUT_LIMITS } from "./limits.ts";
import { quote } from "./wording.ts";

export const STANDARD_INPUT = "-";

/** How a path is called in messages. */
export const labelOf = (path: string): string => (path === STANDARD_INPUT ? "standard input" : path);

/** How a file that is not UTF-8 is decoded, and where to hear of a guess. */
export type ReadTextOptions = {
  /** Used if the file is not UTF-8 and has no byte-order mark. By default it is guessed. */
  readonly encoding?: string | undefined;
  /** A list to which warnings are added, such as that of a guessed encoding. */
  readonly warnings?: Warning[];
};

/** The text of a file, or of standard input for `-`: unpacked if gzipped, decoded, and with `\n` ending its lines. */
export async function readTextFile(path: string, options: ReadTextOptions = {}): Promise<string> {
  checkOptionNames("readTextFile", options, ["encoding", "warnings"]);
  const { encoding, warnings = [] } = options;
  return readText(path, { encoding, warnings });
}

export const readText = async (path: string, reading: Reading): Promise<string> =>
  withPlainLineEnds(await decodeText(await readBytes(path), labelOf(path), reading));

/** A lone CR ends lines only in a file that has no other line ends: elsewhere it is debris within a sentence. */
export function withPlainLineEnds(text: string): string {
  if (!text.includes("\r")) return text;
  const firstFeed = text.indexOf("\n");
  const endsWithReturns = firstFeed === -1 || firstFeed === text.length - 1;
  return text.replace(endsWithReturns ? /\r\n?/g : /\r\n/g, "\n");
}

export async function readBytes(path: string): Promise<Buffer> {
  const file = labelOf(path);
  let bytes: Buffer;
  try {
    if (path !== STANDARD_INPUT && statSync(path).size > INPUT_LIMITS.fileBytes) throw tooLarge(file);
    bytes = path === STANDARD_INPUT ? await readStandardInput() : readFileSync(path);
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(file, error);
  }
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzip(bytes, file) : bytes;
}

async function readStandardInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > INPUT_LIMITS.fileBytes) throw tooLarge(labelOf(STANDARD_INPUT));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function gunzip(bytes: Buffer, file: string): Promise<Buffer> {
  const { gunzipSync } = await import("node:zlib");
  try {
    return gunzipSync(bytes, { maxOutputLength: INPUT_LIMITS.fileBytes });
  } catch (cause) {
    if (cause instanceof RangeError) throw tooLarge(file);
    const problem = `could not unpack this gzip file (${messageOf(cause)})`;
    throw new InputError({ file, problem, remedy: "Copy or download it again." }, { cause });
  }
}

function tooLarge(file: string): InputError {
  const problem = `holds more than the limit of ${INPUT_LIMITS.fileBytes / 1e6} MB`;
  return new InputError({ file, problem, remedy: "Check that it is the right file, or score it in parts." });
}

/** Explains a failure of the file system. */
export function unreadable(file: string, cause: unknown): InputError {
  const code = (cause as NodeJS.ErrnoException).code ?? messageOf(cause);
  const error = (fault: Fault) => new InputError({ file, ...fault }, { cause });
  if (code === "EISDIR") return error({ problem: "this is a folder", remedy: "Give the path of a file." });
  if (!["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(code)) {
    return error({ problem: `could not be read (${code})`, remedy: "Check its permissions." });
  }
  const problem = "no such file or folder";
  const looksLikeText = /\s/.test(file) && !/[\\/]|\.\w{1,5}$/.test(file);
  const start = isAbsolute(file) ? "" : ` A relative one starts from ${process.cwd()}.`;
  if (!looksLikeText) return error({ problem, remedy: `Check the path.${start}` });
  const remedy = "A string is read as a path. Give sentences in a file, or as a list.";
  return error({ file: quote(file), problem, remedy });
}
