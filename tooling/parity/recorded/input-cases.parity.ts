// sacreBLEU's scores of the clean text that the files of `fixtures/input-cases` dress up.
import { readdirSync, readFileSync } from "node:fs";
import { test } from "vitest";
import { repositoryPath } from "../../paths.ts";
import { expectRecorded, readRecording } from "../recording.ts";
import { sacrebleuScores } from "../text-cases.ts";

const FOLDER = "tooling/fixtures/input-cases";

/** The one chrF is 100 by definition, since its outputs equal its references. */
const METRICS = ["bleu", "ter"];

const linesOf = (file: string) => readFileSync(repositoryPath(FOLDER, file), "utf8").trimEnd().split("\n");
const [HYPOTHESES, REFERENCES] = [linesOf("json-number-keys/hyp.txt"), linesOf("kaldi-order/ref.txt")];

/** The hypotheses and references of the cases whose text is not the usual one. */
const OWN_TEXT: Record<string, [string[], string[]]> = {
  "covost-escapes": [
    linesOf("covost-escapes/hyp.txt"),
    linesOf("covost-escapes/covost_v2.de_en.test.tsv")
      .slice(1)
      .map((row) => row.split("\t")[2]!.replaceAll("\\", "")),
  ],
  "empty-reference-by-flag": [HYPOTHESES.slice(4), REFERENCES.slice(4)],
};

const cases = readdirSync(repositoryPath(FOLDER)).flatMap((name) => {
  const file = `${FOLDER}/${name}/case.json`;
  const recorded = readRecording<{ right?: object }>(file);
  return METRICS.filter((metric) => metric in (recorded.right ?? {})).map((metric) => ({
    name,
    file,
    recorded,
    metric,
  }));
});

test.for(cases)("$name", ({ name, file, recorded, metric }) => {
  const [hypotheses, references] = OWN_TEXT[name] ?? [HYPOTHESES, REFERENCES];
  const segments = hypotheses.map((hypothesis, i) => ({ hypothesis, references: [references[i]!] }));
  const { score } = sacrebleuScores(metric, [{}], segments)[0]!;
  expectRecorded(file, { ...recorded, right: { ...recorded.right, [metric]: score } });
});
