import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { readSuite } from "./read-suite.ts";
import { suiteSchema } from "./schema.ts";

const read = (text: string | Uint8Array) => readSuite(join(folderWith({ "suite.yaml": text }), "suite.yaml"));

const SETS = "sets:\n  a: { path: a.csv }\n";
const withSystem = (keys: string) => `${SETS}systems:\n  mine: ${keys}\n`;

test("the published schema is that of the reader", async () => {
  const schema = `${JSON.stringify(z.toJSONSchema(suiteSchema), null, 2)}\n`;
  await expect(schema).toMatchFileSnapshot("../../schemas/suite.json");
});

test("the paper's suite is valid, and has its six sets", async () => {
  expect((await readSuite(repositoryPath("examples/suite/paper.yaml"))).sets).toHaveLength(6);
});

test("names keep their order, and texts stay as they were typed", async () => {
  const { sets, systems } = await read(`
sets:
  z: { path: a.csv, source_lang: no, split: 2024, columns: { id: 007 } }
  2024: { path: b.csv }
  1.10: { path: c.csv }
systems:
  v2: &usual { command: [sleep, 1.50, true], version: 1.10, time_limit: 1.50 }
  1: { <<: *usual, concurrency: 2 }
  __proto__: { outputs: { 2024: { hypothesis: 12 } } }
`);
  expect([...sets, ...systems].map(({ name }) => name)).toEqual(["z", "2024", "1.10", "v2", "1", "__proto__"]);
  expect(sets[0]!.keys).toMatchObject({ source_lang: "no", split: "2024", columns: { id: "007" } });
  expect(systems[1]!.keys).toEqual({
    command: ["sleep", "1.50", "true"],
    version: "1.10",
    time_limit: 1.5,
    concurrency: 2,
  });
  expect(systems[2]!.keys).toEqual({ outputs: { 2024: { hypothesis: "12" } } });
});

test("a file that Windows saved reads like any other", async () => {
  const text = `\ufeff${withSystem("{ command: [größe] }").replaceAll("\n", "\r\n")}`;
  expect((await read(Buffer.from(text, "utf16le"))).systems[0]!.keys).toEqual({ command: ["größe"] });
});

test.for([
  ["", /:1: the suite is not keys with values/],
  [SETS, /systems is missing/],
  [`${SETS}systems: {}`, /:3: there are no systems/],
  [`${withSystem("{ command: [x] }")}model: {}`, /:5: the suite has no key "model"\n {2}Did you mean models\?/],
  ["sets:\n  a:\n    path: a\n    limt: 3\nsystems: {}", /:4: sets.a has no key "limt"\n {2}Did you mean limit\?/],
  ["sets:\n  a: { path: a, layout: mlst }\nsystems: {}", /:2: sets.a.layout is not known\n {2}Did you mean mslt\?/],
  ["sets:\n  a: { path: a, limit: 0 }\nsystems: {}", /:2: sets.a.limit is too small/],
  ["sets:\n  ../a: { path: a }\nsystems: {}", /:2: a set's name is that of its folder/],
  ["sets:\n  Outputs: { path: a }\nsystems: {}", /:2: a set's name is that of its folder/],
  [`${SETS}  a: { path: b }`, /:3: this is not valid YAML/],
  [withSystem("{ comand: [x] }"), /:4: the system "mine" has no kind\n.*Did you mean command\?/],
  [withSystem("{ command: [x], http: y }"), /is both command and http/],
  [withSystem("{ command: ./x -y }"), /systems.mine.command is not a list/],
  [withSystem("{ command: [x, {source_audio}] }"), /:4: .*\n {2}Put it in quotes: "\{source_audio\}"/],
  [withSystem("{ command: [x], clock: real }"), /has no key "clock"/],
  [withSystem("{ command: [x], sets: [b] }"), /there is no set "b"/],
  [withSystem("{ outputs: { a: { hyp: x } } }"), /outputs.a has no key "hyp"\n.*Choose from hypothesis, /],
  [`${withSystem("{ command: [x] }")}  Mine: { command: [y] }`, /:5: only case tells "Mine" from "mine"/],
] as const)("refuses %j", async ([text, message]) => {
  await expect(read(text)).rejects.toThrow(message);
});

test.for(["api_key", "key_env"])("a key that was typed under %s is refused, and not shown", async (name) => {
  const error = await read(withSystem(`{ service: qwen, ${name}: sk-very-secret }`)).catch((it) => it);
  expect(error.message).toMatch(/variable/);
  expect(error.message).not.toContain("very-secret");
});
