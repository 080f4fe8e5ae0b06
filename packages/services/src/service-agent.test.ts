// Nothing here connects: sessions are in `sessions.integration.test.ts`.
import { inspect } from "node:util";
import { runAgent, type StreamingOptions } from "@openstbench/streaming";
import { settingsOf } from "@openstbench/streaming/internal";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { mockService } from "../../../tooling/testing/mock-service.ts";
import { type ServiceAgentOptions, serviceAgent } from "./index.ts";
import { orderFor } from "./order.ts";
import { SERVICES } from "./services.ts";

const loaded = vi.hoisted(() => new Set<string>());
vi.mock("./line.ts", (original) => loaded.add("line") && original());
vi.mock("./vendors/openai.ts", (original) => loaded.add("openai") && original());
vi.mock("./vendors/gemini.ts", (original) => loaded.add("gemini") && original());

const KEY = "sk-0123456789abcdef";
const setEnvironment = (values: object) => Object.entries(values).map(([name, value]) => vi.stubEnv(name, value));
const check = (options: ServiceAgentOptions, settings?: StreamingOptions) =>
  serviceAgent(options).check!(settingsOf({ task: "s2s", targetLang: "de", ...settings }), 4);
const refusal = (words: string) =>
  expect.objectContaining({ code: "OPENSTBENCH_OPTION", message: expect.stringContaining(words) });

beforeEach(() => {
  for (const name of Object.keys(process.env)) {
    if (/^(OPENAI|DASHSCOPE|GOOGLE|GEMINI)_/.test(name)) vi.stubEnv(name, undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

test("a vendor's file is loaded only when it is needed, and the socket's code later still", async () => {
  setEnvironment({ OPENAI_API_KEY: KEY });
  check({ service: "openai" });
  expect([...loaded]).toEqual([]);
  await serviceAgent({ service: "openai" }).identity!();
  expect([...loaded]).toEqual(["openai"]);
});

const QWEN_PATH = "aliyuncs.com/api-ws/v1/realtime";
const GEMINI_PATH = "ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent";

test.for<[ServiceAgentOptions, object, string]>([
  [{ service: "openai" }, {}, "wss://api.openai.com/v1/realtime/translations"],
  [{ service: "openai" }, { OPENAI_BASE_URL: "https://a.example/v1/" }, "wss://a.example/v1/realtime/translations"],
  [
    { service: "openai", url: `http://me:pass@b.example/${KEY}/realtime/translations?key=1` },
    { OPENAI_BASE_URL: "https://a.example", OPENAI_API_KEY: KEY },
    "ws://b.example/***/realtime/translations",
  ],
  [{ service: "qwen" }, {}, `wss://dashscope.${QWEN_PATH}`],
  [{ service: "qwen" }, { DASHSCOPE_REGION: "us-east-1" }, `wss://dashscope-intl.${QWEN_PATH}`],
  [{ service: "qwen" }, { DASHSCOPE_WORKSPACE: "ws-1" }, `wss://ws-1.cn-beijing.maas.${QWEN_PATH}`],
  [{ service: "gemini" }, {}, `wss://generativelanguage.googleapis.com/${GEMINI_PATH}`],
  [{ service: "gemini" }, { GOOGLE_GEMINI_BASE_URL: "http://a.example:81" }, `ws://a.example:81/${GEMINI_PATH}`],
])("%o under %o is at %s", async ([options, environment, url]) => {
  setEnvironment(environment);
  expect(await serviceAgent(options).identity!()).toMatchObject({ url });
});

test("the identity has the model in force and the voice", async () => {
  expect(await serviceAgent({ service: "qwen", voice: "Cherry", url: "ws://a.example" }).identity!()).toEqual({
    service: "qwen",
    model: "qwen3-livetranslate-flash-realtime",
    url: "ws://a.example/api-ws/v1/realtime",
    voice: "Cherry",
  });
});

test.for(["DASHSCOPE_REGION", "DASHSCOPE_WORKSPACE"])("%s cannot name another host", async (variable) => {
  setEnvironment({ [variable]: "a.example/" });
  await expect(serviceAgent({ service: "qwen" }).identity!()).rejects.toEqual(refusal(variable));
});

test.for<[object, string]>([
  [{ service: "toString" }, "Choose from openai, qwen, gemini"],
  [{ service: "qwen", model: " " }, '"model" is empty'],
  [{ service: "qwen", url: `ftp://a.example?key=${KEY}` }, "address cannot be used"],
  [{ service: "qwen", keyVariable: KEY }, "not the name of a variable"],
])("%o is refused at once, and no key is quoted", async ([options, words]) => {
  const error = await Promise.resolve(options as ServiceAgentOptions)
    .then(serviceAgent)
    .catch((thrown) => thrown);
  expect(error).toEqual(refusal(words));
  expect(inspect(error)).not.toContain(KEY);
});

test.for<[ServiceAgentOptions, StreamingOptions, string]>([
  [{ service: "qwen" }, {}, "DASHSCOPE_API_KEY"],
  [{ service: "gemini" }, {}, "GOOGLE_API_KEY or GEMINI_API_KEY"],
  [{ service: "openai", keyVariable: "UNSET_IN_THIS_TEST" }, {}, "UNSET_IN_THIS_TEST"],
  [{ service: "openai" }, { targetLang: undefined }, "needs a target language"],
  [{ service: "openai" }, { targetLang: "sw" }, "Choose from de, en"],
  [{ service: "gemini" }, { targetLang: "xx" }, 'does not translate into "xx"'],
  [{ service: "openai" }, { clock: "virtual" }, "real clock"],
  [{ service: "openai" }, { sampleRate: 16_000 }, "24000 Hz"],
  [{ service: "openai", voice: "alloy" }, {}, "no choice of voice"],
  [{ service: "qwen", voice: "Cherry" }, { task: "s2t" }, "has no speech"],
  [{ service: "qwen", model: "qwen3-omni-flash-realtime" }, {}, "qwen3.8-livetranslate-"],
])("the check refuses %o with %o", ([options, settings, words]) => {
  setEnvironment({ OPENAI_API_KEY: KEY });
  expect(() => check(options, settings)).toThrow(refusal(words));
});

test("each source's own language is checked before any is sent", async () => {
  setEnvironment({ OPENAI_API_KEY: KEY });
  const mock = await mockService("openai");
  onTestFinished(mock.close);
  const audio = { samples: new Float32Array(160), sampleRate: 16_000 };
  const sources = ["de", "sw"].map((targetLang) => ({ id: targetLang, audio, targetLang }));
  await expect(runAgent(serviceAgent({ service: "openai", url: mock.url }), sources)).rejects.toEqual(refusal('"sw"'));
  expect(mock.sessions).toEqual([]);
});

test.for([
  ["German", "de", "de"],
  ["deu", "de", "de"],
  ["cmn", "zh", "zh"],
  ["zho_Hant", "zh", "zh-Hant"],
  ["pt_br", "pt", "pt-BR"],
  ["jav", "jv", "jv"],
])("%s is asked for as %s, or as %s", ([targetLang, code, tag]) => {
  const { target } = orderFor({ ...SERVICES.gemini, name: "gemini", model: "m" }, settingsOf({ targetLang }));
  expect(target).toEqual({ code, tag });
});
