import { isUtf8 } from "node:buffer";
import { InputError, OptionError } from "@openstbench/core";
import type { Reading } from "./inputs.ts";
import { lineAt, quote } from "./wording.ts";

const BYTE_ORDER_MARKS = [
  ["utf-8", "efbbbf"],
  ["utf-32le", "fffe0000"],
  ["utf-32be", "0000feff"],
  ["utf-16le", "fffe"],
  ["utf-16be", "feff"],
] as const;

const LATIN_CODE_PAGES = ["windows-1252", "windows-1250", "iso-8859-2", "windows-1254"];

/** The guesser names the ISO set, but files come from the Windows one that extends it. */
const WINDOWS_SUPERSETS: Record<string, string> = { "iso-8859-1": "windows-1252", "iso-8859-9": "windows-1254" };

const REPLACEMENT = "\ufffd";

/** Decodes by the byte-order mark, else as UTF-8 if it is that, else in the stated encoding, else by a guess. */
export async function decodeText(bytes: Buffer, file: string, { encoding, warnings }: Reading): Promise<string> {
  const marked = markedEncoding(bytes);
  // A stated encoding yields to valid UTF-8, so that one option serves a set in which only some files are legacy.
  if (isUtf8(bytes) && !hasManyZeros(bytes)) return bytes.toString("utf8", marked === "utf-8" ? 3 : 0);

  const known = marked ?? encoding;
  const chosen = known ?? (await guessEncoding(bytes, file));
  const text = await decodeAs(bytes, chosen);
  if (text.includes(REPLACEMENT)) {
    const line = lineAt(text, text.indexOf(REPLACEMENT));
    if (encoding === undefined) {
      const remedy = `Repair that line, or name the file's encoding; --encoding ${chosen} replaces such bytes.`;
      throw new InputError({ file, line, problem: `found bytes that are not valid ${chosen}`, remedy });
    }
    const message = `${file}:${line}: bytes that are not valid ${chosen} were replaced by U+FFFD.`;
    warnings.push({ code: "invalid-bytes", message });
  }
  if (known === undefined) {
    const start = Math.max(0, text.search(/[^\0-\x7f]/) - 15);
    const excerpt = quote(text.slice(start, start + 40).replace(/\s+/g, " "));
    const message = `${file} is not UTF-8 and was read as ${chosen}, giving ${excerpt}. If that is wrong, pass --encoding.`;
    warnings.push({ code: "guessed-encoding", message });
  }
  return text;
}

function markedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 4);
  return BYTE_ORDER_MARKS.find(([, mark]) => start.startsWith(mark))?.[0];
}

/** How many zero bytes the start of the file has at even and at odd offsets. */
function zerosOf(bytes: Buffer): { even: number; odd: number; length: number } {
  const start = bytes.subarray(0, 4096);
  const zeros = { even: 0, odd: 0, length: start.length };
  for (let at = start.indexOf(0); at !== -1; at = start.indexOf(0, at + 1)) zeros[at % 2 ? "odd" : "even"]++;
  return zeros;
}

/** UTF-16 of Latin, Cyrillic, Arabic or Thai text is also valid UTF-8, but for its zero and control bytes. */
function hasManyZeros(bytes: Buffer): boolean {
  const start = bytes.subarray(0, 4096);
  return (
    start.includes(0) && start.filter((byte) => byte < 0x20 && byte !== 9 && byte !== 10).length > start.length / 3
  );
}

async function decodeAs(bytes: Buffer, encoding: string): Promise<string> {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.decode(bytes, encoding);
  const remedy = "Use a name such as utf-8, utf-16le, windows-1252, gb18030, shift_jis or euc-kr.";
  throw new OptionError({ problem: `unknown encoding ${quote(encoding)}`, remedy });
}

async function guessEncoding(bytes: Buffer, file: string): Promise<string> {
  const { even, odd, length } = zerosOf(bytes);
  if (bytes.length % 2 === 0 && odd > 4 * even && (odd > 1 || length < 200)) return "utf-16le";
  if (bytes.length % 2 === 0 && even > 4 * odd && (even > 1 || length < 200)) return "utf-16be";
  if (even + odd <= 1) {
    const guess = isDamagedUtf8(bytes) ? "utf-8" : await guessLegacyEncoding(bytes);
    if (guess !== undefined) return guess;
  }
  const remedy = "Give a text file. If it is one, save it as UTF-8 or pass --encoding.";
  throw new InputError({ file, problem: "this is not text in any encoding that could be recognised", remedy });
}

/** Legacy text seldom forms valid UTF-8 sequences, so a file that mostly does is UTF-8 with a few broken bytes. */
function isDamagedUtf8(bytes: Buffer): boolean {
  const text = bytes.toString("utf8");
  let balance = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 0x7f) balance += code === 0xfffd ? -1 : 1;
  }
  return balance > 0;
}

async function guessLegacyEncoding(bytes: Buffer): Promise<string | undefined> {
  const [{ default: chardet }, { default: iconv }] = await Promise.all([import("chardet"), import("iconv-lite")]);
  const start = Math.max(
    0,
    bytes.lastIndexOf(
      10,
      bytes.findIndex((byte) => byte > 0x7f),
    ),
  );
  const sample = bytes.subarray(start, start + 65_536);
  const confidence = new Map<string, number>([["windows-1252", 0]]);
  for (const match of chardet.analyse(sample)) {
    const name = WINDOWS_SUPERSETS[match.name.toLowerCase()] ?? match.name.toLowerCase();
    const usable = !name.startsWith("utf") && name !== "ascii" && iconv.encodingExists(name);
    if (usable) confidence.set(name, Math.max(match.confidence, confidence.get(name) ?? 0));
  }
  const latin = hasLoneHighBytes(sample);
  const weight = (name: string) => confidence.get(name)! * (latin && name === "windows-1252" ? 1.25 : 1);
  const candidates = [...confidence.keys()].filter((name) => latin === LATIN_CODE_PAGES.includes(name));
  return [...candidates.sort((a, b) => weight(b) - weight(a)), "windows-1252"].find(
    (name) => !iconv.decode(bytes, name).includes(REPLACEMENT),
  );
}

/** Accented Latin letters stand among ASCII ones; other scripts come in runs. */
function hasLoneHighBytes(bytes: Buffer): boolean {
  const runs = bytes.toString("latin1").match(/[\x80-\xff]+/g) ?? [];
  return runs.join("").length < 1.6 * runs.length;
}
