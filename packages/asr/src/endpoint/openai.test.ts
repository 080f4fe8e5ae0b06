// OpenAI's own rules, on a loopback server that is taken for OpenAI where a test says so.
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { encodeWav } from "@openstbench/audio";
import { isOpenAi } from "@openstbench/audio/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { serve } from "../../../../tooling/testing/mock-hub.ts";
import { EndpointASRBackend, transcription } from "../index.ts";

vi.mock("../../../audio/src/openai-uploads.ts", { spy: true });

type Fields = Record<string, unknown>;
type Reply = readonly [status: number, body: unknown];

const HEARD: Reply = [200, { text: "Hi", words: [{ word: "Hi", start: 0, end: 0.1 }] }];
const refusal = (status: number, code: string): Reply => [status, { error: { message: "No.", code } }];

async function server(kind: "OpenAI" | "another", reply: (fields: Fields) => Reply = () => HEARD) {
  vi.mocked(isOpenAi).mockReturnValue(kind === "OpenAI");
  onTestFinished(() => void vi.mocked(isOpenAi).mockReset());
  const requests: Fields[] = [];
  const { url } = await serve(async (request, response) => {
    const headers = { "content-type": request.headers["content-type"]! };
    const { file, ...fields } = Object.fromEntries(await new Response(await buffer(request), { headers }).formData());
    requests.push(fields);
    const [status, body] = reply({ ...fields, bytes: (file as File).size });
    response.writeHead(status, { "retry-after": "0" }).end(JSON.stringify(body));
  });
  return { url: `${url}/v1`, requests };
}

const clipOf = (seconds: number, sampleRate = 16_000) => ({
  samples: new Float32Array(seconds * sampleRate).fill(0.5, 0, 800),
  sampleRate,
});
const SHORT = { id: "short", targetAudio: clipOf(0.1) };

test.for([
  ["api.openai.com", true],
  ["eu.api.openai.com", true],
  ["api.openai.com.example.org", false],
  ["myapi.openai.com", false],
  ["localhost", false],
] as const)("whether %s is OpenAI: %s", ([hostname, expected]) => {
  expect(isOpenAi({ hostname } as URL)).toBe(expected);
});

test.for([
  { kind: "OpenAI", named: "", model: "gpt-transcribe", field: "languages[]", revision: 2 },
  { kind: "OpenAI", named: "#whisper-1", model: "whisper-1", field: "language", revision: 1 },
  { kind: "OpenAI", named: "#gpt-4o-transcribe", model: "gpt-4o-transcribe", field: "language", revision: 1 },
  { kind: "another", named: "", model: "whisper-1", field: "language", revision: 1 },
  {
    kind: "another",
    named: "#openai/gpt-transcribe",
    model: "openai/gpt-transcribe",
    field: "languages[]",
    revision: 2,
  },
] as const)("$kind with $named is asked for $model, with $field", async ({ kind, named, model, field, revision }) => {
  const { url, requests } = await server(kind);
  const asr = transcription({ model: url + named, targetLang: "German" });
  expect(await asr.measure([SHORT])).toEqual([{ stats: { asrText: "Hi" } }]);
  expect(requests).toEqual([{ model, [field]: "de", temperature: "0", response_format: "json" }]);
  expect(await asr.signature()).toBe(`endpoint|url:${url}/audio/transcriptions|model:${model}|lang:de|rev:${revision}`);
  expect(new EndpointASRBackend({ url: url + named }).cacheIdentity).toBe(
    `${url}/audio/transcriptions#${model}${revision === 2 ? "|rev:2" : ""}`,
  );
});

test("the list has Javanese by its ISO code, and is left out for detection", async () => {
  const { url, requests } = await server("OpenAI");
  await transcription({ model: url, targetLang: "jv" }).measure([SHORT]);
  const detecting = transcription({ model: url, targetLang: "jv", detectLanguage: true });
  await detecting.measure([SHORT]);
  expect(requests.map((fields) => fields["languages[]"])).toEqual(["jv", undefined]);
  expect(await detecting.signature()).toMatch(/lang:detect\|rev:1$/);
});

test("OpenAI's word times are asked of whisper-1, and refused at once for a model that has none", async () => {
  const { url, requests } = await server("OpenAI");
  const timed = (model: string) => transcription({ model, wordTimes: true });
  await expect(timed(`${url}#gpt-transcribe`).check!()).rejects.toThrow(/no word times.\n.*Whisper on this machine/);
  await timed(url).check!();
  await timed(url).measure([SHORT]);
  expect(requests).toMatchObject([{ model: "whisper-1", response_format: "verbose_json" }]);
  expect(await timed(url).signature()).toContain("|model:whisper-1|");
});

test("another server may time words under any name", async () => {
  const asr = transcription({ model: `${(await server("another")).url}#gpt-4o-transcribe`, wordTimes: true });
  await asr.check!();
  expect(await asr.measure([SHORT])).toMatchObject([{ stats: { wordTimes: [{ word: "Hi" }] } }]);
});

test.for([
  {
    named: "#whisper-1",
    reply: refusal(404, "model_not_found"),
    says: /"whisper-1".*2027-02-26: write #gpt-transcribe/,
  },
  { named: "#gpt-4o-transcribe", reply: refusal(410, "gone"), says: /2027-02-26: write #gpt-transcribe/ },
  { named: "#whisper-1", reply: refusal(503, "no_channel"), says: /2027-02-26: write #gpt-transcribe/ },
  { named: "", wordTimes: true, reply: refusal(404, "model_not_found"), says: /for word times use a Whisper on this/ },
  { named: "#mistyped", reply: refusal(404, "model_not_found"), says: /has the model "mistyped".*follows "#"/ },
  { named: "", reply: refusal(400, "invalid_value"), says: /If it lacks the language "pa"/ },
])("$reply for $named has its remedy, and no other model is tried", async ({ named, wordTimes, reply, says }) => {
  const { url, requests } = await server("OpenAI", () => reply);
  await expect(transcription({ model: url + named, targetLang: "pa", wordTimes }).measure([SHORT])).rejects.toThrow(
    says,
  );
  expect(new Set(requests.map(({ model }) => model)).size).toBe(1);
});

test("a clip over OpenAI's limit is not sent, and costs only itself", async () => {
  const { url, requests } = await server("OpenAI");
  const file = join(folderWith({ "long.wav": encodeWav(clipOf(820, 1000)) }), "long.wav");
  const [long, asr] = [{ id: "long", targetAudio: file }, transcription({ model: url })];
  const skip = { skipped: "too-long", reason: expect.stringMatching(/long\.wav: .* 819 s.* 25 MB .*Cut it/) };
  expect(await asr.measure([long])).toEqual([skip]);
  await expect(new EndpointASRBackend({ url }).transcribe([file])).rejects.toThrow("25 MB");
  expect(await asr.measure([long, SHORT])).toEqual([skip, { stats: { asrText: "Hi" } }]);
  expect(requests).toHaveLength(1);
});

test("another server is sent such a clip, and its own refusal is explained", async () => {
  const { url } = await server("another", ({ bytes }) => (Number(bytes) > 26_214_400 ? [413, "Too large"] : HEARD));
  const asr = transcription({ model: url });
  expect(await asr.measure([{ id: "long", targetAudio: clipOf(820) }])).toEqual([
    { skipped: "asr-failed", reason: expect.stringMatching(/413 .* at 26\.2 MB, the clip is too large .*Cut it/) },
  ]);
  expect(await asr.measure([SHORT])).toEqual([{ stats: { asrText: "Hi" } }]);
});
