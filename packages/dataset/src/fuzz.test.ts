import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { isOpenSTBenchError } from "@openstbench/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { workbook } from "../test/helpers.ts";
import { loadInputs, type ScoreInputs } from "./internal.ts";

const RUNS = Number(process.env.OPENSTBENCH_FUZZ_RUNS ?? 100);

const NAMES =
  "id system source reference ref_2 hyp hyp_a target_audio source_audio events emotion target_lang text tags __proto__".split(
    " ",
  );
const PIECES = [
  ...NAMES,
  ...",;|\t\n\r\"'\\[]{}: \0é天\ufeff",
  "0",
  "1",
  "null",
  "1e999",
  "1_pred.wav",
  "C:\\a\\b.wav",
  "file://%",
  "```",
  ..."< > & / ( ) <seg> </seg> </doc> &#x110000; <!-- <![CDATA[ --> 00:01.000 D-9 \n\n doc_id".split(" "),
];

const ROWS = [
  ["id", "system", "reference", "hyp", "target_audio", "events"],
  ["1", "a", "Grüße", "x", "1.wav", "A;B"],
  ["2", "a", "y z", "", "2.wav", ""],
];
const RECORDS = ROWS.slice(1).map((row) => Object.fromEntries(row.map((cell, index) => [ROWS[0]![index], cell])));
const CSV = ROWS.map((row) => `"${row.join('","')}"`).join("\n");
const SEEDS: Record<string, string | Uint8Array> = {
  "a.csv": CSV,
  "a.tsv": ROWS.map((row) => row.join("\t")).join("\n"),
  "a.json": JSON.stringify(RECORDS, null, 1),
  "a.jsonl": RECORDS.map((record) => JSON.stringify(record)).join("\n"),
  "a.txt": Buffer.from("\ufeffu1\tGrüße\nu2\ty z\n", "utf16le"),
  "wav.scp": "1 1.wav\n2 2.wav\n",
  "a.csv.gz": gzipSync(CSV),
  "a.xlsx": workbook({ a: ROWS }),
  "a.xml":
    '<?xml version="1.0"?>\n<dataset><doc id="d"><src lang="en"><seg id="1">a &amp; b</seg></src>\n<ref lang="de"><seg id="1"><![CDATA[c]]></seg><seg id="2"/></ref></doc></dataset>',
  "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>a</i>\n\n2\n00:00:03,000 --> 00:00:04,000\nb\n",
  "a.vtt": "WEBVTT\n\nNOTE x\n\nfirst\n00:01.000 --> 00:02.000\n<v A>a &amp; b\n\n00:03.000 --> 00:04.000\nb\n",
  "a.trn": "a b (u-1)\n(u-2)\n",
  "a.ctm": ";; x\n1 A 0.0 0.3 a 0.9\n2 A 0.4 0.3 b\n",
  "generate.txt": "T-1\tb\nH-1\t-0.4\tb\nD-1\t-0.4\tb\nS-0\ta\nD-0\t-0.1\ta\n",
  "model-outputs.txt": 'ref_tgt_text\tpred_tgt_text\tpred_tgt_audio\n"a"\tb\t1.wav\nc\td\t2.wav\n',
  "covost.tsv": 'path\ttranslation\tsplit\n1.wav\t\\"a\\"\ttest\n2.wav\tb\\\tc\ttest\n',
  "nemo.json":
    '{"audio_filepath": "1.wav", "offset": 1, "text": "a", "pred_text": "b"}\n{"audio_filepath": "2.wav", "answer": "c"}',
  "by-id.json": '{"7": {"ref": "a", "doc_id": "x"}, "2": {"ref": "b", "doc_id": "x"}}',
};

const piece = fc.oneof(
  fc.constantFrom(...PIECES).map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 3 }),
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), piece), { minLength: 1, maxLength: 4 });
const mutationsOf = (seed: string | Uint8Array) =>
  edits.map((list) =>
    list.reduce((bytes, [place, removed, added]) => {
      const at = place % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
    }, Buffer.from(seed)),
  );

const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));
const anyJson = fc.anything({
  key: fc.constantFrom(...NAMES, "toString", "path"),
  values: [fc.constantFrom(...PIECES, null, 1, true)],
  maxDepth: 4,
});
const SHEET = '<row r="1"><c r="A1" t="str"><v>hyp</v></c></row><row r="2"><c r="A2" t="b"><v>1</v></c></row>';

const USES: readonly ((path: string) => ScoreInputs)[] = [
  (manifest) => ({ manifest }),
  (input) => ({ references: [input], events: input }),
  (input) => ({ references: [["a", "b"]], hypotheses: [{ input }] }),
  (input) => ({ references: [input], hypotheses: [{ input }], columns: { source: "source" } }),
  (input) => ({ references: [input], hypotheses: [{ input }], resegmenter: "min-wer" }),
  (input) => ({ ids: [1, 2], targetAudio: [{ input }] }),
];

test.for<[string, string, fc.Arbitrary<string | Uint8Array>]>([
  ...Object.entries(SEEDS).map(([name, seed]): [string, string, fc.Arbitrary<Uint8Array>] => [
    "a damaged",
    name,
    mutationsOf(seed),
  ]),
  ["a damaged sheet in", "a.xlsx", mutationsOf(SHEET).map((xml) => workbook({ a: xml.toString() }))],
  ["any shape of", "a.json", anyJson.map((value) => JSON.stringify(value) ?? "")],
  ["noise as", "a.csv", soup],
  ...["a.jsonl", "a.xml", "a.srt", "a.trn", "a.ctm"].map((name): [string, string, typeof soup] => [
    "noise as",
    name,
    soup,
  ]),
  ["noise as", "a.txt", fc.oneof(soup, fc.uint8Array())],
])("%s %s gives sound samples or a typed error", { timeout: RUNS * 200 }, async ([, name, contents]) => {
  const path = join(folderWith({ "1.wav": "" }), name);
  await fc.assert(
    fc.asyncProperty(contents, fc.constantFrom(...USES), async (content, use) => {
      writeFileSync(path, content);
      const loaded = await loadInputs(use(path)).catch((error: unknown) => {
        if (!isOpenSTBenchError(error)) throw error;
      });
      for (const { samples } of loaded?.systems ?? []) {
        expect(new Set(samples.map(({ id }) => id)).size).toBe(samples.length);
        const texts = samples.flatMap((sample) =>
          [sample.id, sample.hypothesis ?? [], sample.references ?? [], sample.events ?? []].flat(),
        );
        expect(texts.filter((text) => typeof text !== "string")).toEqual([]);
      }
    }),
    { numRuns: RUNS },
  );
});
