import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { type DatasetInputs, loadSystems } from "../index.ts";
import { loadInputs } from "../load.ts";

// Model-written sentences.
const REFERENCES = [
  "The train to Lyon leaves at seven.",
  "My sister bought a yellow bicycle.",
  "Nobody knew where the keys were.",
  "It rained heavily all weekend.",
  "Please close the kitchen window.",
  "Our neighbours grow tomatoes.",
  "This museum opened last spring.",
  "Children should sleep ten hours.",
];
const OUTPUTS = REFERENCES.map((sentence) => `Well, ${sentence}`);

async function warningsOf(hypotheses: string[], more: DatasetInputs = {}) {
  return (await loadSystems({ references: [REFERENCES], hypotheses: [{ input: hypotheses }], ...more })).warnings;
}

test("sound input has no warning", async () => {
  expect(await warningsOf(OUTPUTS, { targetLang: "en" })).toEqual([]);
});

test("long texts with one stray space are not tokenised", async () => {
  expect(await warningsOf(OUTPUTS.map((text) => `${text} Yes, we know , and so do they.`))).toEqual([]);
});

test.for<[string, string[], DatasetInputs?]>([
  ["hypothesis-is-reference", REFERENCES],
  ["hypothesis-is-source", OUTPUTS, { source: OUTPUTS }],
  ["tokenised-text", OUTPUTS.map((text) => text.replace(/[,.]/g, " $&"))],
  ["tokenised-text", OUTPUTS.map((text) => text.replace("Well", "We@@ ll"))],
  ["control-characters", OUTPUTS.with(2, "\x1b[32mNobody\x1b[0m")],
  ["decomposed-accents", OUTPUTS.with(2, "cafe\u0301")],
  ["garbled-text", OUTPUTS.with(2, "cafÃ©")],
  ["backslash-escapes", OUTPUTS.with(2, '\\"Nobody\\"')],
  ["backslash-escapes", OUTPUTS.with(2, "caf\\u00e9")],
  ["html-entities", OUTPUTS.with(2, "&quot;Nobody&quot;")],
  ["html-entities", OUTPUTS.with(2, "Nobody&nbsp;knows")],
  ["special-tokens", OUTPUTS.with(2, "Nobody <<unk>> it")],
  ["markup-in-text", OUTPUTS.map((text, at) => `[00:0${at}.000 --> 00:0${at}.900] ${text}`)],
  ["spreadsheet-error", OUTPUTS.with(2, "#NAME?")],
])("%s", async ([code, hypotheses, more]) => {
  expect(await warningsOf(hypotheses, more)).toMatchObject([{ code }]);
});

test("a lost line and an extra one are found where they happened", async () => {
  const [lost] = await warningsOf([...OUTPUTS.toSpliced(2, 1), "Goodbye."]);
  expect(lost!.message).toMatch(/shifted from about line 3 .* a missing line/);
  const [extra] = await warningsOf(["hypothesis", ...OUTPUTS.slice(0, -1)]);
  expect(extra!.message).toMatch(/shifted from about line 2 .* an extra line/);
});

const eachAs = (form: string) => OUTPUTS.map((text) => form.replace("TEXT", text));

test.for([
  ..."<sos/eos> </s> <|im_end|> <|endoftext|> <|eot_id|> <end_of_turn> [EOS] <pad> <｜end▁of▁sentence｜> <fin> [STOP]"
    .split(" ")
    .map((token) => `TEXT ${token}`),
  ..."__eng__ <|en|> <s> <2en> >>eng<< eng_Latn en_XX".split(" ").map((token) => `${token} TEXT`),
  "TEXT</s><pad><pad>",
])("%s has a special token", async (form) => {
  expect(await warningsOf(eachAs(form))).toMatchObject([{ code: "special-tokens" }]);
});

test("a sound event is no special token, on a few lines or where the references have it too", async () => {
  expect(await warningsOf(OUTPUTS.map((text, index) => (index < 5 ? `[Music] ${text}` : text)))).toEqual([]);
  const references = [REFERENCES.map((text) => `${text} <laugh>`)];
  expect(await warningsOf(eachAs("TEXT <laugh>"), { references })).toEqual([]);
});

test("a log's end marker is told once", async () => {
  const records = eachAs("TEXT </s>").map((prediction, index) => {
    const delays = prediction.split(" ").map((_, word) => 500 + 100 * word);
    return JSON.stringify({ index, prediction, delays, reference: REFERENCES[index], source_length: 2000 });
  });
  const input = join(folderWith({ "instances.log": records.join("\n") }), "instances.log");
  expect((await loadInputs({ logs: [{ input }] })).warnings).toMatchObject([{ code: "end-of-sentence-marker" }]);
});

test.for([
  "['TEXT']",
  '["Good", "TEXT"]',
  "[['TEXT']]",
  "[{'translation_text': 'TEXT'}]",
  '{"text": "TEXT"}',
  "('TEXT',)",
  "('TEXT', -0.25)",
  "b'TEXT'",
  "CString('TEXT')",
  "[CString('TEXT')]",
  "Result(text='TEXT', score=1)",
  "[17, 4, 250]",
  "[object Object]",
])("%s is a printed value", async (form) => {
  expect(await warningsOf(eachAs(form))).toMatchObject([{ code: "printed-values" }]);
});

test.for(['"TEXT"', '("TEXT")', "(TEXT)", "[TEXT]", "TEXT Open intro.wav", "C:\\users\\ana: TEXT"])(
  "%s is a sentence",
  async (form) => expect(await warningsOf(eachAs(form))).toEqual([]),
);

test.for(["out/#.wav", "#.FLAC", "C:\\My clips\\#.mp3", "talk.wav:#:16000"])(
  "%s is the path of a clip",
  async (form) => {
    const paths = OUTPUTS.map((_, index) => form.replace("#", String(index)));
    expect(await warningsOf(paths, { targetLang: "en" })).toMatchObject([{ code: "paths-as-text" }]);
  },
);

const garbledAs = (encoding: string, text: string) => iconv.decode(Buffer.from(text), encoding);

test.for(["Привет", "καλημέρα", "مرحبا", "שלום", "नमस्ते", "สวัสดี", "你好", "こんにちは", "안녕", "był", "Über", "học"])(
  "%s is found when garbled",
  async (word) => {
    for (const encoding of ["latin1", "windows-1252"]) {
      expect(await warningsOf(OUTPUTS.with(2, garbledAs(encoding, word)))).toMatchObject([{ code: "garbled-text" }]);
    }
  },
);

test.for(["„Gruß“…", "«\u00a0café\u00a0»…", "«está»…", "PÂTÉ…", "zvlášť nížší", "SÃO JOÃO", "Å, så på", "ÚŽASNÝ"])(
  "%s is not garbled",
  async (text) => expect(await warningsOf(OUTPUTS.with(2, text))).toEqual([]),
);

test.for<[string, string]>([
  ["garbled-text", "cafÃ© TEXT"],
  ["backslash-escapes", '\\"TEXT\\"'],
  ["special-tokens", "__eng__ TEXT"],
  ["printed-values", "['TEXT']"],
  ["paths-as-text", "in/1.wav"],
])("%s is found in sources and in further references", async ([code, form]) => {
  const texts = eachAs(form);
  const titled = (title: string) => [{ code, message: expect.stringMatching(`^${title}`) }];
  expect(await warningsOf(OUTPUTS, { source: texts })).toMatchObject(titled("The sources"));
  expect(await warningsOf(OUTPUTS, { references: [REFERENCES, texts] })).toMatchObject(
    titled("The references of set 2"),
  );
});

test("with several systems a warning names the one at fault", async () => {
  const { warnings } = await loadSystems({
    references: [REFERENCES],
    hypotheses: [
      { name: "good", input: OUTPUTS },
      { name: "copy", input: REFERENCES },
    ],
  });
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('8 of 8 hypotheses of "copy"')]);
});
