// OpenAI's own clients on loopback: our uploads must equal theirs, field by field and in the clip's bytes.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { EndpointASRBackend, type RecognitionRequest } from "@openstbench/asr";
import { afterEach, expect, test, vi } from "vitest";
import { clipOf, outcomesOf, setOf, suiteWith } from "../../packages/suite/test/suites.ts";
import { pythonFor } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { serve } from "../testing/mock-hub.ts";
import { askScript } from "./services/ask.ts";

const KEY = "sk-mock-0123456789";
const TEXT = "Guten Tag";

async function described(value: string | File) {
  if (typeof value === "string") return value;
  const bytes = Buffer.from(await value.arrayBuffer());
  return { name: value.name, type: value.type, sha256: createHash("sha256").update(bytes).digest("hex") };
}

async function recorder() {
  vi.stubEnv("OPENSTBENCH_ASR_API_KEY", KEY);
  const requests: object[] = [];
  const { url } = await serve(async (request, response) => {
    const { authorization, "content-type": type = "" } = request.headers;
    const form = await new Response(await buffer(request), { headers: { "content-type": type } }).formData();
    const names = [...new Set(form.keys())];
    const fields = names.map(async (name) => [name, await Promise.all(form.getAll(name).map(described))]);
    const line = `${request.method} ${request.url}`;
    requests.push({ line, authorization, fields: Object.fromEntries(await Promise.all(fields)) });
    const words = [{ word: TEXT, start: 0, end: 0.1 }];
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ text: TEXT, words }));
  });
  return { url: `${url}/v1`, requests };
}

async function expectSameFromClients({ url, requests }: Awaited<ReturnType<typeof recorder>>, upload: object) {
  const question = { url, key: KEY, ...upload };
  expect(await askScript(process.execPath, "upload.mjs", question)).toBe(TEXT);
  expect(await askScript(pythonFor("openai"), "upload.py", question)).toBe(TEXT);
  const [ours, ...theirs] = requests;
  expect(theirs).toEqual([ours, ours]);
}

afterEach(() => void vi.unstubAllEnvs());

const WORD_TIMES = { response_format: "verbose_json", timestamp_granularities: ["word"] };

test.for<{ model: string; request: RecognitionRequest; told: object }>([
  { model: "gpt-transcribe", request: { language: "de" }, told: { languages: ["de"] } },
  { model: "gpt-transcribe", request: { language: "Cantonese" }, told: { languages: ["yue"] } },
  { model: "gpt-transcribe", request: {}, told: {} },
  { model: "gpt-4o-transcribe", request: { language: "de" }, told: { language: "de" } },
  { model: "whisper-1", request: { language: "de" }, told: { language: "de" } },
  { model: "whisper-1", request: { language: "de", wordTimes: true }, told: { language: "de", ...WORD_TIMES } },
])("the recogniser asks $model for $request as the clients do", async ({ model, request, told }) => {
  const server = await recorder();
  const clip = join(folderWith({ "a.wav": clipOf(0.5) }), "a.wav");
  const outcomes = await new EndpointASRBackend({ url: `${server.url}#${model}` }).recognise([clip], request);
  expect(outcomes).toMatchObject([{ stats: { asrText: TEXT } }]);
  const parameters = { model, temperature: 0, response_format: "json", ...told };
  await expectSameFromClients(server, { route: "transcriptions", clip, type: "audio/wav", parameters });
});

test.for([
  { route: "translations", model: "whisper-1", fields: {}, told: {} },
  { route: "transcriptions", model: "gpt-transcribe", fields: { "languages[]": "de" }, told: { languages: ["de"] } },
])("a suite's http system posts to $route as the clients do", async ({ route, model, fields, told }) => {
  const server = await recorder();
  const mine = { http: `${server.url}/audio/${route}`, model, fields, key_env: "OPENSTBENCH_ASR_API_KEY" };
  const { run, path } = suiteWith({ mine }, setOf(["a"]));
  expect(outcomesOf((await run()).samples)).toEqual([TEXT]);
  const upload = { route, clip: path("0.wav"), type: "application/octet-stream", parameters: { model, ...told } };
  await expectSameFromClients(server, upload);
});
