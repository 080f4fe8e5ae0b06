import { expect, test } from "vitest";
import { download } from "../test/downloads.ts";
import { clips, table } from "../test/helpers.ts";
import { loadSystems } from "./index.ts";
import { loadInputs, loadStreamingSources, type ScoreInputs } from "./internal.ts";

const logLine = (index: number) => JSON.stringify({ index, prediction: `h${index}`, delays: [1], source_length: 1 });

const set = () =>
  download(undefined, {
    "set.csv": table("id,reference", "u7,a", "u3,b", "u9,c", "u4,d"),
    ...clips("numbered", "1.wav 2.wav"),
    ...clips("simuleval", "0_pred.wav 1_pred.wav"),
    ...clips("named", "u3.wav u7.wav"),
    "first.log": table(logLine(0), logLine(1)),
    "last.log": table(logLine(2), logLine(3)),
  });

test.for<[string, NonNullable<ScoreInputs["hypotheses"]>[number]["input"], (string | undefined)[], RegExp[]]>([
  ["lines for the whole set", ["A", "B", "C", "D"], ["A", "B"], []],
  ["lines for the first", ["A", "B"], ["A", "B"], []],
  ["ids of the first", { u3: "B", u7: "A" }, ["A", "B"], []],
  ["ids of a larger limit", { u9: "C", u3: "B", u7: "A" }, ["A", "B"], []],
  [
    "as many ids of other samples",
    { u9: "C", u4: "D" },
    [undefined, undefined],
    [/nothing for 2 of 2 samples: "u7", "u3"/],
  ],
])("a limit takes %s", async ([, input, hypotheses, warnings]) => {
  const { ids, column, said } = await set().read({ limit: 2, hypotheses: [{ input }] }, "set.csv");
  expect([ids, column("hypothesis")]).toEqual([["u7", "u3"], hypotheses]);
  expect(said).toEqual(warnings.map((warning) => expect.stringMatching(warning)));
});

test.for([
  ["numbered", "1.wav"],
  ["simuleval", "0_pred.wav"],
  ["named", "u7.wav"],
])("a limit takes a folder of %s clips", async ([folder, first]) => {
  const { read, at } = set();
  const { column } = await read({ limit: 2, targetAudio: [{ input: at(folder!) }] }, "set.csv");
  expect(column("targetAudio")).toEqual([`${folder}/${first}`, expect.any(String)]);
});

test("a limit follows a log's indexes", async () => {
  const { read, at } = set();
  const textsOf = async (log: string) =>
    (await read({ limit: 2, logs: [{ input: at(log) }] }, "set.csv")).column("hypothesis");
  expect(await textsOf("first.log")).toEqual(["h0", "h1"]);
  expect(await textsOf("last.log")).toEqual([undefined, undefined]);
});

test("a limit works on plain lists, and does not hide a lost line", async () => {
  const load = (limit: number, ...input: string[]) =>
    loadSystems({ limit, references: [["a", "b", "c", "d"]], hypotheses: [{ input }] });
  expect((await load(1, "A")).systems[0]!.samples).toEqual([{ id: "0", references: ["a"], hypothesis: "A" }]);
  expect((await load(9, "A", "B", "C", "D")).systems[0]!.samples).toHaveLength(4);
  await expect(load(2, "B", "C", "D")).rejects.toThrow(/found 3 samples.*\n.*all 4 or the first 2/);
});

test("labels and inline events work without a layout, and only when asked", async () => {
  const inputs = { source: ["Oh[laugh]no [cough] .", "Plain  text"], emotion: ["joy", "sad"], events: ["sigh", ""] };
  const samplesOf = async (more: ScoreInputs) => (await loadInputs({ ...inputs, ...more })).systems[0]!.samples;
  expect(await samplesOf({ labels: { joy: "happy" } })).toMatchObject([
    { source: inputs.source[0], emotion: "happy", events: ["sigh"] },
    { emotion: "sad" },
  ]);
  expect(await samplesOf({ inlineEvents: true })).toMatchObject([
    { source: "Oh no.", events: ["Sigh", "Laughter", "Cough"] },
    { source: "Plain  text", events: [] },
  ]);
});

test("a streaming system is fed the samples of a download that have audio", async () => {
  const { at } = download("audiofolder", { "metadata.csv": table("file_name", "a.wav", "b.wav"), "b.wav": "" });
  const loaded = await loadStreamingSources({ layout: "audiofolder", manifest: at(".") });
  expect(loaded).toMatchObject({ sources: [{ id: "b", audio: at("b.wav") }], withoutAudio: ["a"] });
});

test.for<[object, RegExp]>([
  [{ layout: "ravdes", manifest: "." }, /"ravdes" for "layout"\n.*mslt or ravdess/],
  [{ layout: "mslt" }, /needs a download/],
  [{ split: "dev" }, /with "layout"/],
  [{ limit: 0 }, /1 or more/],
  [{ limit: 1, resegmenter: "min-wer" }, /within a recording/],
  [{ labels: { calm: 1 } }, /"labels"/],
  [{ inlineEvents: true }, /source text, which no sample has/],
])("%j is refused", async ([inputs, message]) => {
  const fault = { name: "OptionError", message: expect.stringMatching(message) };
  await expect(loadInputs({ references: [["a"]], ...inputs })).rejects.toMatchObject(fault);
});
