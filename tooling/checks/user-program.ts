/** One program of a user's that reaches what the packages load late: libraries, native code, assets and child programs. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { writeResemblyzerStandIn } from "../../packages/speaker/test/resemblyzer-stand-in.ts";
import { clipPath, repositoryPath } from "../paths.ts";
import { standIn } from "../testing/stand-ins.ts";
import { PACKAGES } from "../workspace.ts";
import { MODEL_CASES } from "./model-cases.ts";
import { runModule } from "./projects.ts";

/** By the name of each use. */
export type Outcomes = Record<string, { value: unknown } | { error: string }>;

/** A name, the package's folder, and an expression over its exports, `it`, or those of another, `ours.FOLDER`. */
type Use = readonly [name: string, folder: string, code: string];

const json = JSON.stringify;

const CLIP = json(clipPath("multilingual-clips/en-1995-1837-0001.wav"));
const SYSTEMS = `[{ name: "mine", samples: [
  { id: "1", source: "It rains.", hypothesis: "今日は雨です。", references: ["今日は雨が降る。"], targetLang: "ja" },
] }]`;
const SMALL_RUN = `await ours.engine.evaluate({ systems: ${SYSTEMS}, metrics: [ours.chrf.chrfMetric] })`;

const INPUTS = {
  "quoted.csv": 'id,text\n1,"Yes, it rains."\n',
  "quoted.tsv": 'id\ttext\n1\t"He said ""no""."\n',
  "lenient.json": '{ "a": "It rains.", }',
  "wide.txt": Buffer.from("\ufeffGrüße\n", "utf16le"),
  "talk.srt": "1\n00:00:01,000 --> 00:00:02,000\nFish &amp; chips\n",
  "set.xml": '<tstset><doc docid="d"><seg id="1">It rains.</seg></doc></tstset>',
};

const OWN_CODE = {
  "agent.mjs": 'export default async function* (audio) { for await (const _ of audio) yield "word"; }',
  "plugin.mjs": `export default { id: "one", label: "One", dimension: "translation", better: "higher", unit: null,
    needs: [], reads: [], signature: async () => "one", measure: async (all) => all.map(() => ({ stats: 1 })),
    aggregate: () => 1 };`,
  "suite.yaml": `sets: { text: { path: set.csv } }\nsystems: { mine: { outputs: { text: { hypothesis: out.txt } } } }`,
  "set.csv": "id,source,reference\n1,Il pleut.,It rains.\n",
  "out.txt": "It is raining.\n",
};

function usesWith(inputs: string): Use[] {
  mkdirSync(inputs, { recursive: true });
  for (const [name, content] of Object.entries({ ...INPUTS, ...OWN_CODE })) writeFileSync(join(inputs, name), content);
  const input = (name: string) => json(join(inputs, name));
  const fixture = (folder: string, name: string) => json(repositoryPath("packages", folder, name));
  const comet = json(standIn("comet-da").folder);
  const scored = (options: string) => `valuesOf(await it.score({ systems: ${SYSTEMS}, cache: false, ${options} }))`;
  return [
    ...MODEL_CASES.map(({ folder, prepare }): Use => [folder, folder, prepare().code]),
    [
      "the voice detector",
      "speaker",
      `it.resemblyzerMetric({ model: ${json(writeResemblyzerStandIn(inputs))} })
        .measure([{ id: "1", sourceAudio: ${CLIP}, targetAudio: ${CLIP} }])`,
    ],
    ...["gapless.mp3", "s24.flac", "opus.ogg", "vorbis.ogg"].map(
      (name): Use => [
        name,
        "audio",
        `(await it.decodeAudio(${fixture("audio/src/vectors/clips", name)})).samples.reduce((a, b) => a + b * b)`,
      ],
    ),
    ...Object.keys(INPUTS).map((name): Use => [name, "dataset", `it.readTexts(${input(name)})`]),
    ...["formats.xlsx", "snappy.parquet"].map(
      (name): Use => [name, "dataset", `it.readTexts(${fixture("dataset/test/fixtures", name)})`],
    ),
    ["YAML", "latency", 'it.parseSegmentation("- { wav: a.wav, offset: 1, duration: 2 }")'],
    ["ja", "tokenizer-ja", '(await it.loadJaTokenizer()).tokenize("今日は雨です。")'],
    ["ko", "tokenizer-ko", '(await it.loadKoTokenizer()).tokenize("내일 서울에 갑니다.")'],
    ["the page", "report", `(await it.reportPage(${SMALL_RUN})).match(/<style>.*?<.style>/s)[0].length`],
    ["figures", "report", `[...(await it.reportFigures(${SMALL_RUN})).keys()]`],
    [
      "a model's process",
      "engine",
      `valuesOf(await it.evaluate({ systems: ${SYSTEMS}, cache: false, metrics: [
        { module: ${json(repositoryPath("packages/comet/dist/index.js"))}, export: "cometMetric", options: { model: ${comet} } },
      ] }))`,
    ],
    [
      "an agent's process",
      "streaming",
      `(await it.runAgent(it.scriptAgent({ script: ${input("agent.mjs")} }), [{ id: "1", audio: ${CLIP} }],
        { clock: "virtual" })).samples[0].hypothesis.length`,
    ],
    [
      "a recogniser's server",
      "asr",
      `withServer((url) => new it.EndpointASRBackend({ url, retries: 0 }).transcribe([${CLIP}], "en"))`,
    ],
    [
      "a WebSocket that is refused",
      "streaming",
      `withServer((url) => it.runAgent(it.simulstreamAgent({ url: url.replace("http", "ws") }), [{ id: "1", audio: ${CLIP} }]))
        .catch((error) => error.fault.skipped ?? Promise.reject(error))`,
    ],
    ["a suite", "suite", `[...(await it.runSuite(${input("suite.yaml")}, { out: ${input("results")} })).sets.keys()]`],
    // The client is loaded before the address is read, so no server is needed.
    ["the queue", "cluster", 'it.queueRunner({ url: "" }).catch((e) => e.name === "OptionError" || Promise.reject(e))'],
    ["score()", "openstbench", scored(`metrics: ["bleu", "comet"], models: { comet: ${comet} }`)],
    [
      "openScorer()",
      "openstbench",
      `it.openScorer({ metrics: ["comet"], models: { comet: ${comet} }, cache: false }).then((scorer) =>
        scorer.score({ samples: ${SYSTEMS}[0].samples }).then(valuesOf).finally(() => scorer.close()))`,
    ],
    ["a plugin", "openstbench", scored(`metrics: ["one"], plugins: [${input("plugin.mjs")}]`)],
    ["a mistyped metric", "openstbench", `it.score({ systems: ${SYSTEMS}, metrics: ["blue"] }).catch((e) => e.name)`],
  ];
}

/** Writes `program.mjs` and `program.cjs`, which import every package and export `run`. It gives the `Outcomes`. */
export function writeUserProgram(project: string): void {
  const uses = usesWith(join(project, "inputs")).map(
    ([name, folder, code]) => `${json(name)}: async (it = ours[${json(folder)}]) => ${code}`,
  );
  const body = `
    const ours = { ${PACKAGES.map(({ folder }, index) => `${json(folder)}: package${index}`).join(", ")} };
    const valuesOf = ({ result }) => Object.values(result.systems[0].scores).map(({ value, reason }) => {
      if (value === null) throw new Error(reason);
      return value;
    });
    async function withServer(use) {
      const server = process.getBuiltinModule("node:http").createServer((request, response) =>
        request.resume().on("end", () => response.end('{ "text": "It rains." }')));
      await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
      return use("http://127.0.0.1:" + server.address().port).finally(() => server.close().closeAllConnections());
    }
    const uses = { ${uses.join(",\n")} };
    async function run() {
      const outcomes = {};
      for (const [name, use] of Object.entries(uses))
        outcomes[name] = await use().then((value) => ({ value }), (error) => ({ error: error.message }));
      return outcomes;
    }\n`;
  const lines = (line: (variable: string, name: string) => string) =>
    PACKAGES.map(({ manifest }, index) => line(`package${index}`, json(manifest.name))).join("\n");
  const imports = lines((variable, name) => `import * as ${variable} from ${name};`);
  const requires = lines((variable, name) => `const ${variable} = require(${name});`);
  writeFileSync(join(project, "program.mjs"), `${imports}${body}export { run };`);
  writeFileSync(join(project, "program.cjs"), `${requires}${body}module.exports = { run };`);
}

export const PRINT_OUTCOMES =
  'import { run } from "./program.mjs"; run().then((outcomes) => console.log(JSON.stringify(outcomes)));';

/** What Node itself makes of the program. Every other way to run it must agree. */
export function outcomesInNode(project: string): Outcomes {
  const outcomes = runModule(project, PRINT_OUTCOMES) as Outcomes;
  expect(Object.entries(outcomes).filter(([, outcome]) => /"(error|skipped)":/.test(json(outcome)))).toEqual([]);
  return outcomes;
}
