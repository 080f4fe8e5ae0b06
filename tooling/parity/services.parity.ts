// The vendors' own clients against our mocks, on loopback: they must accept them, and say to them what we say.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type ServiceAgentOptions, serviceAgent } from "@openstbench/services";
import { runAgent } from "@openstbench/streaming";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { pythonFor } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { type Behaviour, type MockSession, mockService, USUAL_STEPS } from "../testing/mock-service.ts";
import { askScript } from "./services/ask.ts";

const KEY = "sk-mock-0123456789";
const SOURCE_MS = 400;
const SAID = { text: "Guten Tag", speechBytes: 500 * 48 };

const askClient = (question: { service: string } & Record<string, unknown>) =>
  question.service.startsWith("qwen")
    ? askScript(pythonFor("services"), "clients.py", question)
    : askScript(process.execPath, "clients.mjs", question);

/** OpenAI's client refuses an address without TLS. */
function selfSigned() {
  const cwd = folderWith({});
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=mock -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", `${request} -keyout key -out cert`.split(" "), { cwd, stdio: "ignore" });
  return { key: readFileSync(join(cwd, "key"), "utf8"), cert: readFileSync(join(cwd, "cert"), "utf8") };
}

type Case = ServiceAgentOptions & { readonly model: string };

async function theirSession({ service, model }: Case, behaviour: Behaviour) {
  const tls = service === "openai" ? selfSigned() : undefined;
  const mock = await mockService(service, { ...behaviour, key: KEY }, tls);
  onTestFinished(mock.close);
  const [chunkMs, bytesPerMs] = service === "openai" ? [200, 48] : [100, 32];
  const audio = { chunk: Buffer.alloc(chunkMs * bytesPerMs).toString("base64"), chunks: SOURCE_MS / chunkMs };
  const got = await askClient({ service, model, url: mock.url, key: KEY, certificate: tls?.cert, ...audio });
  return { got, session: mock.sessions[0]! };
}

async function ourSession(options: Case, behaviour: Behaviour) {
  const mock = await mockService(options.service, { ...behaviour, key: KEY });
  onTestFinished(mock.close);
  vi.stubEnv(mock.keyVariable, KEY).stubEnv("DASHSCOPE_WORKSPACE", "ws-1");
  const sources = [{ id: "a", audio: { samples: new Float32Array(SOURCE_MS * 16), sampleRate: 16_000 } }];
  await runAgent(serviceAgent({ ...options, url: mock.url }), sources, {
    task: "s2s",
    sourceLang: "en",
    targetLang: "de",
  });
  return mock.sessions[0]!;
}

/** Google's JavaScript client doubles the first slash, and puts the key in the query. */
const requestOf = ({ url, headers, messages, chunksMs }: MockSession) => ({
  path: url.pathname.replace("//", "/"),
  model: url.searchParams.get("model"),
  headers: [
    headers.authorization,
    headers["x-dashscope-workspace"],
    headers["x-goog-api-key"] ?? url.searchParams.get("key"),
  ],
  messages: messages.map((message) => ({ ...Object(message), event_id: undefined })),
  chunksMs,
});

const OPENAI: Case = { service: "openai", model: "gpt-realtime-translate" };
const GEMINI: Case = { service: "gemini", model: "gemini-3.5-live-translate-preview" };
const QWENS = ["3", "3.5", "3.8"].map(
  (version): Case => ({
    service: "qwen",
    model: `qwen${version}-livetranslate-flash-realtime`,
    voice: "Cherry",
  }),
);

afterEach(() => void vi.unstubAllEnvs());

test.for([OPENAI, ...QWENS, GEMINI])("the client for $model takes the mock, and sends what we send", async (each) => {
  // Gemini's client would otherwise listen for ever.
  const behaviour = each === GEMINI ? { steps: [...USUAL_STEPS, { hangUp: { code: 1000 } }] } : {};
  const theirs = await theirSession(each, behaviour);
  expect(theirs.got).toEqual(SAID);
  expect(requestOf(await ourSession(each, behaviour))).toEqual(requestOf(theirs.session));
});

test.for([OPENAI, QWENS[0]!])("the client for $model understands the mock's error", async (each) => {
  const steps = [...USUAL_STEPS, { error: { code: "invalid_value", message: "No" } }];
  expect((await theirSession(each, { steps })).got.error).toBe("invalid_value");
});

test("Qwen's address is its client's in every region, with a workspace and without", async () => {
  const addresses = await askClient({ service: "qwen-addresses" });
  expect(addresses).toHaveLength(12);
  for (const { region, workspace, url } of addresses) {
    vi.stubEnv("DASHSCOPE_REGION", region).stubEnv("DASHSCOPE_WORKSPACE", workspace);
    expect(await serviceAgent({ service: "qwen" }).identity!()).toMatchObject({ url });
  }
});
