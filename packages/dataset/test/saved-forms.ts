// A set of texts as each tool would write it.
import type { Files } from "./helpers.ts";
import { workbook } from "./helpers.ts";
import { parquet } from "./parquet.ts";

/** `place` is the sample's row in the test set, which is all that fairseq knows of it. */
export type SavedRow = { readonly name: string; readonly text: string; readonly place: number };

export type Saving = {
  readonly role: "reference" | "hypothesis";
  /** The title of the column of names, in the forms that leave it free. */
  readonly key: string;
};

/** `keeps` says whether the file holds the rows' names. The first file is the one to give, or its folder. */
type Form = { readonly keeps: boolean; readonly save: (rows: readonly SavedRow[], saving: Saving) => Files };

const lines = (all: readonly string[]) => `${all.join("\n")}\n`;
const json = (value: unknown) => JSON.stringify(value);
const grid = (rows: readonly SavedRow[], { key, role }: Saving) => [
  [key, role],
  ...rows.map((it) => [it.name, it.text]),
];
const csv = (cells: readonly (readonly unknown[])[]) =>
  lines(cells.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",")));
const members = (pairs: readonly (readonly [unknown, string])[]) =>
  `{${pairs.map(([name, value]) => `${json(String(name))}: ${json(value)}`).join(",\n")}}`;
const segments = (rows: readonly SavedRow[]) => lines(rows.map((it) => `<seg id="${it.name}"> ${it.text} </seg>`));
const clock = (seconds: number, mark: string) => `${new Date(seconds * 1000).toISOString().slice(11, 19)}${mark}000`;
const cues = (rows: readonly SavedRow[], mark: string) =>
  rows.map(
    (it, at) => `${at + 1}\n${clock(4 * at, mark)} --> ${clock(4 * at + 3, mark)}\n${it.text.replace(" ", "\n")}\n`,
  );

const form = (keeps: boolean, name: string, content: (rows: readonly SavedRow[], saving: Saving) => Files[string]) => ({
  keeps,
  save: (rows: readonly SavedRow[], saving: Saving) => ({ [`${saving.role}/${name}`]: content(rows, saving) }),
});

export const FORMS: Readonly<Record<string, Form>> = {
  lines: form(false, "a.txt", (rows) => lines(rows.map((it) => it.text))),
  "JSON list": form(false, "a.json", (rows) => json(rows.map((it) => it.text))),
  "ids and tabs": form(true, "a.txt", (rows) => lines(rows.map((it) => `${it.name}\t${it.text}`))),
  Kaldi: form(true, "text", (rows) => lines(rows.map((it) => `${it.name} ${it.text}`))),
  CSV: form(true, "a.csv", (rows, saving) => csv(grid(rows, saving))),
  "CSV with pandas' index": form(true, "a.csv", (rows, saving) =>
    csv(grid(rows, saving).map((cells, at) => [at === 0 ? "" : at - 1, ...cells])),
  ),
  "CSV with its rows numbered anew": form(true, "a.csv", (rows, saving) =>
    csv(grid(rows, saving).map((cells, at) => [at === 0 ? "index" : at - 1, ...cells])),
  ),
  TSV: form(true, "a.tsv", (rows, saving) => lines(grid(rows, saving).map((cells) => cells.join("\t")))),
  xlsx: form(true, "a.xlsx", (rows, saving) => workbook({ Sheet1: grid(rows, saving) })),
  Parquet: form(true, "a.parquet", (rows, saving) => parquet(grid(rows, saving))),
  JSONL: form(true, "a.jsonl", (rows, { key, role }) =>
    lines(rows.map((it) => json({ [key]: it.name, [role]: it.text }))),
  ),
  "JSON object": form(true, "a.json", (rows) => members(rows.map((it) => [it.name, it.text]))),
  "pandas' JSON": form(
    false,
    "a.json",
    (rows, { role }) => `{"${role}": ${members(rows.map((it) => [it.place, it.text]))}}`,
  ),
  trn: form(true, "a.trn", (rows) => lines(rows.map((it) => `${it.text} (${it.name})`))),
  CTM: form(true, "a.ctm", (rows) =>
    lines(rows.flatMap((it) => it.text.split(" ").map((word, at) => `${it.name} 1 ${at}.00 0.50 ${word}`))),
  ),
  mteval: form(true, "a.xml", (rows, { role }) => {
    const set = role === "reference" ? "refset" : "tstset";
    return `<mteval><${set} setid="a">\n<doc docid="d">\n${segments(rows)}</doc></${set}></mteval>`;
  }),
  "WMT's XML": form(true, "a.xml", (rows, { role }) => {
    const version = role.slice(0, 3);
    return `<dataset><doc id="d"><${version} lang="en"><p>\n${segments(rows)}</p></${version}></doc></dataset>`;
  }),
  SubRip: form(false, "a.srt", (rows) => lines(cues(rows, ","))),
  WebVTT: form(false, "a.vtt", (rows) => lines(["WEBVTT\n", ...cues(rows, ".")])),
  fairseq: form(false, "generate-test.txt", (rows) =>
    lines(rows.flatMap((it) => [`T-${it.place}\t${it.text}`, `D-${it.place}\t-0.4\t${it.text}`])),
  ),
  Seamless: form(false, "model-outputs-a.txt", (rows, { role }) =>
    lines([
      "ref_tgt_text\tpred_tgt_text",
      ...rows.map((it) => (role === "reference" ? `${it.text}\t` : `\t${it.text}`)),
    ]),
  ),
  NeMo: form(true, "a.json", (rows, { role }) => {
    const field = role === "reference" ? "answer" : "pred_text";
    return lines(rows.map((it) => json({ audio_filepath: `/data/${it.name}.wav`, duration: 2, [field]: it.text })));
  }),
  CoVoST: form(true, "a.tsv", (rows) =>
    lines(["path\ttranslation\tsplit", ...rows.map((it) => `${it.name}.mp3\t${it.text}\ttest`)]),
  ),
  folder: {
    keeps: true,
    save: (rows, { role }) => Object.fromEntries(rows.map((it) => [`${role}/${it.name}.txt`, it.text])),
  },
  log: form(true, "instances.log", (rows) =>
    lines(
      rows.map(({ name, text }, index) =>
        json({
          index,
          prediction: text,
          delays: text.split(" ").map(() => 900),
          source: [`/data/${name}.wav`],
          source_length: 900,
        }),
      ),
    ),
  ),
};
