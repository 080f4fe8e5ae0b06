import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { bleu } from "@openstbench/bleu";
import { isOpenSTBenchError } from "@openstbench/core";
import { loadInputs } from "@openstbench/dataset/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { FORMS, type Saving } from "../../dataset/test/saved-forms.ts";

const RUNS = Number(process.env.OPENSTBENCH_FUZZ_RUNS ?? 1000);

const linesOf = (path: string) =>
  readFileSync(repositoryPath(`tooling/fixtures/input-cases/${path}`), "utf8")
    .trim()
    .split("\n");
const TEXTS = { reference: linesOf("srt/ref.txt"), hypothesis: linesOf("iwslt-xml/hyp.txt") };
const SAMPLES = [...TEXTS.reference.keys()];
/** sacreBLEU's, on the clean files. */
const CLEAN_BLEU = 75.84620692747542;

const NAMINGS: Record<string, (sample: number) => string> = {
  "from 0": (sample) => `${sample}`,
  "from 1": (sample) => `${sample + 1}`,
  utterances: (sample) => `utt_${sample + 1}`,
  padded: (sample) => `UTT_${String(sample + 1).padStart(3, "0")}`,
  "a count in another order": (sample) => `${(sample * 7) % 20}`,
  "large numbers": (sample) => `${1000 + ((sample * 77) % 140)}`,
  speakers: (sample) => `spk${(sample * 3) % 4}-${100 + ((sample * 13) % 20)}`,
  "another set's": (sample) => `actor_${40 + sample}`,
};

const RESAVINGS: Record<string, (text: string) => string | Uint8Array> = {
  "as it is": (text) => text,
  "on Windows": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "as UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  gzipped: (text) => gzipSync(text),
};

const side = (forms: readonly string[]) =>
  fc.record({
    form: fc.constantFrom(...forms),
    key: fc.constantFrom("id", "utt", "path", "doc_id", "Nr", "file_name"),
    order: fc.oneof(fc.constantFrom("clean", "as text"), fc.shuffledSubarray(SAMPLES, { minLength: SAMPLES.length })),
    resaved: fc.constantFrom(...Object.keys(RESAVINGS)),
  });

type Side = { form: string; key: string; order: string | number[]; resaved: string };

function orderOf({ order }: Side, naming: string): number[] {
  const name = NAMINGS[naming]!;
  if (typeof order !== "string") return order;
  return order === "clean" ? SAMPLES : SAMPLES.toSorted((a, b) => (name(a) < name(b) ? -1 : 1));
}

function save(role: Saving["role"], { form, key, resaved }: Side, naming: string, order: number[], testSet: number[]) {
  const rows = order.map((at) => ({ name: NAMINGS[naming]!(at), text: TEXTS[role][at]!, place: testSet.indexOf(at) }));
  const saved = Object.entries(FORMS[form]!.save(rows, { role, key }));
  const files = saved.map(([name, it]) => [name, typeof it === "string" ? RESAVINGS[resaved]!(it) : it] as const);
  return { files, path: form === "folder" ? dirname(files[0]![0]) : files[0]![0] };
}

/** The warnings that tell a user to doubt the pairing. No other excuses a wrong score. */
const DOUBTS = /^(paired-by-|unmatched-|outputs-unlike-references|shifted-lines|gaps-in-log|markup-in-text)/;

type Plan = {
  reference: Side;
  hypothesis: Side;
  naming: string;
  renamed?: string;
  lost?: number;
  asManifest?: boolean;
};

async function outcomeOf({ reference, hypothesis, naming, renamed = naming, lost, asManifest }: Plan) {
  const testSet = orderOf(reference, naming);
  const kept = orderOf(hypothesis, renamed).filter((sample) => sample !== lost);
  const [first, second] = [
    save("reference", reference, naming, testSet, testSet),
    save("hypothesis", hypothesis, renamed, kept, testSet),
  ];
  const folder = folderWith(Object.fromEntries([...first.files, ...second.files]));
  const [set, input] = [join(folder, first.path), join(folder, second.path)];
  try {
    const { systems, warnings } = await loadInputs({
      ...(asManifest ? { manifest: set } : { references: [set] }),
      ...(hypothesis.form === "log" ? { logs: [{ input }] } : { hypotheses: [{ input }] }),
    });
    const scored = systems
      .at(-1)!
      .samples.flatMap(({ hypothesis, references }) =>
        hypothesis === undefined || references === undefined ? [] : [{ hypothesis, references }],
      );
    if (scored.length === SAMPLES.length && Math.abs(bleu(scored).score - CLEAN_BLEU) < 1e-9) return "clean";
    return warnings.some(({ code }) => DOUBTS.test(code)) ? "warned" : "another number";
  } catch (error) {
    if (!isOpenSTBenchError(error)) throw error;
    return "refused";
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const OUTPUT_FORMS = Object.keys(FORMS);
const SET_FORMS = OUTPUT_FORMS.filter((form) => form !== "log");
const naming = fc.constantFrom(...Object.keys(NAMINGS));
const sometimes = <Value>(value: fc.Arbitrary<Value>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value);
const timeout = RUNS * 100;

test("shuffled, renamed and saved in any form, a set gets the clean score, a warning or a refusal", {
  timeout,
}, async () => {
  const plans = fc.record({
    reference: side(SET_FORMS),
    hypothesis: side(OUTPUT_FORMS),
    naming,
    renamed: sometimes(naming),
    lost: sometimes(fc.constantFrom(...SAMPLES)),
    asManifest: sometimes(fc.constant(true)),
  });
  const property = fc.asyncProperty(plans, async (plan) => {
    expect(await outcomeOf(plan)).not.toBe("another number");
  });
  await fc.assert(property, { numRuns: RUNS });
});

test("where both sides keep the names, any order and any form gets the clean score", { timeout }, async () => {
  const keeping = (forms: readonly string[]) => side(forms.filter((form) => FORMS[form]!.keeps));
  const names = fc.constantFrom("utterances", "padded", "speakers");
  const plans = fc.record({ reference: keeping(SET_FORMS), hypothesis: keeping(OUTPUT_FORMS), naming: names });
  const property = fc.asyncProperty(plans, async (plan) => {
    expect(await outcomeOf(plan)).toBe("clean");
  });
  await fc.assert(property, { numRuns: RUNS / 2 });
});

test.for(SET_FORMS)(
  "in the same order, references as %s get the clean score with outputs in every form",
  async (form) => {
    const clean = (own: string): Side => ({ form: own, key: "utt", order: "clean", resaved: "as it is" });
    for (const other of OUTPUT_FORMS) {
      const outcome = await outcomeOf({ reference: clean(form), hypothesis: clean(other), naming: "utterances" });
      expect([other, outcome]).toEqual([other, "clean"]);
    }
  },
);
