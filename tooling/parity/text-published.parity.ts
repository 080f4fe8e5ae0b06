import { type BleuOptions, bleu } from "@openstbench/bleu";
import { chrf } from "@openstbench/chrf";
import { loadJaTokenizer } from "@openstbench/tokenizer-ja";
import { loadKoTokenizer } from "@openstbench/tokenizer-ko";
import { wer } from "@openstbench/wer";
import { describe, expect, test } from "vitest";
import { readRecording } from "./recording.ts";
import { dataLines, type Segment } from "./text-cases.ts";

const rowsOf = (...path: string[]) => dataLines(...path).map((line) => line.split("\t"));

function segmentsOf(hypothesisFile: string, referenceFiles: readonly string[]): Segment[] {
  const streams = referenceFiles.map((file) => dataLines(file));
  return dataLines(hypothesisFile).map((hypothesis, i) => ({ hypothesis, references: streams.map((s) => s[i]!) }));
}

async function optionsFor(targetLang: string): Promise<BleuOptions> {
  if (targetLang === "ja") return { tokenizer: await loadJaTokenizer() };
  return targetLang === "ko" ? { tokenizer: await loadKoTokenizer() } : { targetLang };
}

describe("WMT22's published scores", () => {
  const rows = rowsOf("wmt22/published-scores.tsv")
    .filter((row) => /^(bleu|chrf)-/.test(row[4]!))
    .map(([pair = "", system, , , metric = "", score]) => ({ pair, system, metric, score: Number(score) }));
  // chrF takes the first reference on a tie, and the organisers gave the Chinese ones in this order.
  const allReferences: Record<string, string[]> = { de: ["A", "B"], zh: ["B", "A"], ja: ["A"] };

  test("are all read", () => expect(rows).toHaveLength(48));

  test.for(rows)("$pair $system $metric", ({ pair, system, metric, score }) => {
    const language = pair.slice(3);
    const [name, which = ""] = metric.split("-");
    const references = (which === "all" ? allReferences[language]! : [which]).map(
      (letter) => `wmt22/${pair}/ref.${letter}.${language}`,
    );
    const segments = segmentsOf(`wmt22/${pair}/hyp.${system}.${language}`, references);
    const options: BleuOptions = language === "ja" ? { tokenizer: "char" } : { targetLang: language };
    expect((name === "bleu" ? bleu(segments, options) : chrf(segments)).score).toBeCloseTo(score, 9);
  });
});

test.for(rowsOf("flores-ko-th/published-scores.tsv").slice(1))(
  "Mozilla's FLORES BLEU for %s, %s",
  async ([pair = "", system, published]) => {
    const language = pair.slice(3);
    const folder = `flores-ko-th/${pair}`;
    const segments = segmentsOf(`${folder}/hyp.${system}.${language}`, [`${folder}/ref.${language}`]);
    // sacreBLEU's default for Thai is 13a.
    const options: BleuOptions = language === "th" ? { tokenizer: "13a" } : await optionsFor(language);
    expect(bleu(segments, options).score.toFixed(1)).toBe(published);
  },
);

test.for([
  { system: "rnnt", edits: 5029, percent: "9.607779" },
  { system: "rnnt-nnlm", edits: 3846, percent: "7.347687" },
])("WER of $system on LibriSpeech test-other is $percent %", ({ system, edits, percent }) => {
  const heard = new Map(rowsOf("librispeech-asr-outputs", `hyp.${system}.tsv`).map(([id, text = ""]) => [id, text]));
  const segments = rowsOf("librispeech-asr-outputs/ref.tsv").map(([id, reference = ""]) => ({
    reference,
    hypothesis: heard.get(id)!,
  }));
  const result = wer(segments, { normalize: false });
  expect(result).toMatchObject({ edits, referenceLength: 52_343 });
  expect((100 * result.score!).toFixed(6)).toBe(percent);
});

describe("OpenSTBench 1.3.0's translation scores", () => {
  type Rounded = Record<string, number>;
  type Answer = {
    target_text: string;
    reference: string;
    target_lang: string;
    result: Rounded;
    bleu: { signature: string; score: number; counts: number[]; totals: number[]; sys_len: number; ref_len: number };
    every_tenth_emptied?: { as_asr_text: Rounded; as_target_text: Rounded };
  };
  const answers = readRecording<Answer[]>("tooling/fixtures/openstbench-1.3.0/translation.json");

  const rounded = (segments: Segment[], options: BleuOptions, prefix = "") => ({
    [`${prefix}sacreBLEU`]: Number(bleu(segments, options).score.toFixed(4)),
    [`${prefix}chrF++`]: Number(chrf(segments, { wordOrder: 2 }).score.toFixed(4)),
  });

  test.for(answers)("$target_text", async (answer) => {
    const segments = segmentsOf(answer.target_text, [answer.reference]);
    const options = await optionsFor(answer.target_lang);
    expect(rounded(segments, options)).toEqual(answer.result);
    expect(bleu(segments, options)).toMatchObject({
      score: expect.closeTo(answer.bleu.score, 9),
      signature: `bleu|${answer.bleu.signature.replace("version:2.6.0", "rev:1")}`,
      matches: answer.bleu.counts,
      totals: answer.bleu.totals,
      hypothesisLength: answer.bleu.sys_len,
      referenceLength: answer.bleu.ref_len,
    });
    if (answer.every_tenth_emptied === undefined) return;
    const emptied = segments.map((segment, i) => (i % 10 === 0 ? { ...segment, hypothesis: "" } : segment));
    expect(rounded(emptied, options)).toEqual(answer.every_tenth_emptied.as_target_text);
    const kept = segments.filter((_, i) => i % 10 !== 0);
    expect(answer.every_tenth_emptied.as_asr_text).toMatchObject(rounded(kept, options, "ASR_"));
  });
});
