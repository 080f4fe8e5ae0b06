// Tells the formats of speech and translation tools from plain lines. Only the reader that is needed gets loaded.
import { loadPart } from "@openstbench/core/internal";
import type { Reading } from "../inputs.ts";
import type { Table } from "../table.ts";

/** A reader gives `undefined` if the file turns out to be plain lines after all. */
type Reader = (text: string, file: string, reading: Reading, isNamedSo: boolean) => Table | undefined;

type Format = {
  /** An extension under which a file is taken for this format, whatever its start. */
  readonly extension?: RegExp;
  /** What the start of a file of any other name must show. */
  readonly sign: RegExp;
  readonly load: () => Promise<Reader>;
};

const FORMATS: readonly Format[] = [
  {
    extension: /\.(xml|sgml?)$/,
    sign: /^\s*<(\?xml|!doctype|mteval|dataset|(src|ref|tst)set|doc|seg)[\s>]/i,
    load: async () => (await loadPart("the XML reader", () => import("./xml.ts"))).parseXml,
  },
  {
    extension: /\.(srt|vtt)$/,
    sign: /^\s*(WEBVTT\b|(\d+ *\n)?[\d:.,]{4,20} *--> *\d)/,
    load: async () => (await loadPart("the subtitle reader", () => import("./subtitles.ts"))).parseSubtitles,
  },
  {
    extension: /\.ctm$/,
    sign: /^(;;.*\n)*(\S+[ \t]+\w[ \t]+\d+\.\d+[ \t]+\d+\.\d+[ \t]+\S+([ \t]+[\d.]+)?[ \t]*\n){3}/,
    load: async () => (await import("./sclite.ts")).parseCtm,
  },
  {
    extension: /\.trn$/,
    sign: /^(.*\([\w.-]{3,100}\) *(\n|$)){3}/,
    load: async () => (await import("./sclite.ts")).parseTrn,
  },
  { sign: /^[HD]-\d+\t-?(\d[\d.e+-]*|inf|nan)\t/m, load: async () => (await import("./fairseq.ts")).parseGenerate },
];

/** Enough to get past the log lines with which fairseq begins. */
const HEAD_CHARACTERS = 100_000;

/** The table in a file of a named format, or `undefined` for any other. `name` is the file's, in lower case. */
export async function readNamedFormat(text: string, name: string, file: string, reading: Reading) {
  const head = text.slice(0, HEAD_CHARACTERS);
  const named = FORMATS.find(({ extension }) => extension?.test(name));
  const shown = FORMATS.filter((format) => format !== named && format.sign.test(head));
  for (const format of [...(named ? [named] : []), ...shown]) {
    const table = (await format.load())(text, file, reading, format === named);
    if (table !== undefined) return table;
  }
  return undefined;
}
