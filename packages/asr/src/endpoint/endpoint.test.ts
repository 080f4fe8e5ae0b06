import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { audioDuration } from "@openstbench/audio";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { EndpointASRBackend, transcription } from "../index.ts";
import { keyFor, parseEndpoint } from "./address.ts";

const KEY = "test-key-0123456789";

type Asked = { path?: string; authorization?: string; fields: Record<string, unknown>; durationMs: number };
type Reply = { status?: number; body?: unknown; headers?: Record<string, string> } | "hang up" | "stall";

async function readRequest(request: IncomingMessage): Promise<Asked> {
  const { authorization, "content-type": type = "" } = request.headers;
  const form = await new Response(await buffer(request), { headers: { "content-type": type } }).formData();
  const { file, ...fields } = Object.fromEntries(form);
  const { durationMs } = await audioDuration(new Uint8Array(await (file as File).arrayBuffer()));
  return { path: request.url, authorization, fields, durationMs };
}

/** A loopback server that answers as `reply` says. */
async function serve(reply: (asked: Asked, count: number) => Reply) {
  const requests: Asked[] = [];
  const server = createServer(async (request, response) => {
    const asked = await readRequest(request);
    const answer = reply(asked, requests.push(asked));
    if (answer === "hang up") response.destroy();
    else if (answer !== "stall")
      response
        .writeHead(answer.status ?? 200, { "retry-after": "0", ...answer.headers })
        .end(JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}

const tone = (ms: number) => ({
  samples: Float32Array.from({ length: ms * 48 }, (_, i) => Math.sin(i / 9) / 2),
  sampleRate: 48_000,
});
const samplesOf = (...lengths: number[]) => lengths.map((ms) => ({ id: `${ms}`, targetAudio: tone(ms) }));
const echo = ({ durationMs }: Asked): Reply => ({ body: { text: ` ${durationMs} ms` } });

beforeEach(() => {
  vi.stubEnv("OPENSTBENCH_ASR_API_KEY", KEY);
  return () => vi.unstubAllEnvs();
});

test("clips are posted with the model, the language and the key, and come back in order", async () => {
  const { url, requests } = await serve(echo);
  const asr = transcription({ routes: { sv: `${url}#org/model-2` }, targetLang: "swe" });
  const lengths = [600, 100, 500, 200, 400, 300];
  expect(await asr.measure(samplesOf(...lengths))).toEqual(lengths.map((ms) => ({ stats: { asrText: `${ms} ms` } })));
  expect(requests[0]).toMatchObject({ path: "/v1/audio/transcriptions", authorization: `Bearer ${KEY}` });
  expect(requests[0]!.fields).toEqual({
    model: "org/model-2",
    language: "sv",
    response_format: "json",
    temperature: "0",
  });
  expect(await asr.signature()).toBe(`endpoint|url:${url}/audio/transcriptions|model:org/model-2|lang:sv|rev:1`);
});

test("a server on this machine is reached without the environment's proxy", async () => {
  const [{ url }, proxy] = [await serve(echo), await serve(() => "hang up")];
  vi.stubEnv("http_proxy", new URL(proxy.url).origin);
  vi.stubEnv("no_proxy", "");
  expect(await new EndpointASRBackend({ url, retries: 0 }).transcribe([tone(100)])).toEqual(["100 ms"]);
});

test("silent and bad clips are not sent", async () => {
  const { url, requests } = await serve(echo);
  const clips = [{ samples: new Float32Array(48_000), sampleRate: 16_000 }, "absent.wav"];
  expect(await new EndpointASRBackend({ url }).recognise(clips, {})).toMatchObject([
    { stats: { asrText: "" }, warnings: [{ code: "silent-audio" }] },
    { skipped: "missing-audio" },
  ]);
  expect(requests).toEqual([]);
});

const words = [{ word: " Hi", start: 0.07, end: 0.5 }];

test.for([{ words }, { segments: [{ words }] }])("word times are read from %j", async (body) => {
  const { url, requests } = await serve(() => ({ body: { text: "Hi", ...body } }));
  expect(await transcription({ model: url, wordTimes: true }).measure(samplesOf(100))).toEqual([
    { stats: { asrText: "Hi", wordTimes: [{ word: "Hi", startMs: 70, endMs: 500 }] } },
  ]);
  expect(requests[0]!.fields).toMatchObject({ response_format: "verbose_json", "timestamp_granularities[]": "word" });
});

test("faults that may pass are tried again", async () => {
  const faults: Reply[] = ["hang up", { status: 429 }, { status: 503 }];
  const { url, requests } = await serve((asked, count) => faults[count - 1] ?? echo(asked));
  expect(await new EndpointASRBackend({ url }).transcribe([tone(100)])).toEqual(["100 ms"]);
  expect(requests).toHaveLength(4);
});

test.for([400, 413, 500])("status %i for one clip costs only that clip, and never shows the key", async (status) => {
  const { url } = await serve((asked) => (asked.durationMs === 200 ? { status, body: `no, ${KEY}` } : echo(asked)));
  expect(await transcription({ model: url }).measure(samplesOf(200, 100))).toEqual([
    { skipped: "asr-failed", reason: expect.stringContaining(`answered ${status} ("no, [key]")`) },
    { stats: { asrText: "100 ms" } },
  ]);
});

test.for<[Reply, RegExp]>([
  [
    { status: 401, body: `wrong key ${KEY.slice(0, 12)}` },
    /refused access \(status 401\)\.\n.*OPENSTBENCH_ASR_API_KEY\.$/,
  ],
  [{ status: 404 }, /answered 404/],
  [{ status: 307, headers: { location: "/elsewhere" } }, /answered 307/],
  [{ status: 400, body: "unknown model" }, /No clip was transcribed.*unknown model/],
  [{ status: 500 }, /No clip was transcribed/],
  [{ body: { greeting: "hello" } }, /no transcript/],
  ["hang up", /did not answer/],
  ["stall", /did not answer/],
])("a server that only gives %j is an error, not a set of empty transcripts", async ([reply, message]) => {
  const backend = new EndpointASRBackend({
    url: (await serve(() => reply)).url,
    retries: 0,
    timeoutMs: reply === "stall" ? 50 : undefined,
  });
  await expect(backend.transcribe([tone(100), tone(200)])).rejects.toThrow(message);
});

test("a server without word times is an error where they are needed", async () => {
  const { url } = await serve(echo);
  await expect(transcription({ model: url, wordTimes: true }).measure(samplesOf(100))).rejects.toThrow(
    "with word times",
  );
});

test("a server that fails for a whole batch after working is given up on", async () => {
  const { url } = await serve((asked, count) => (count === 1 ? echo(asked) : "hang up"));
  const backend = new EndpointASRBackend({ url, retries: 0 });
  expect(await backend.transcribe([tone(100)])).toEqual(["100 ms"]);
  expect(await backend.recognise([tone(200)], {})).toMatchObject([{ skipped: "asr-failed" }]);
  await expect(backend.transcribe(Array.from({ length: 16 }, () => tone(100)))).rejects.toThrow("did not answer");
});

test("an abort ends a request that is waiting", async () => {
  const controller = new AbortController();
  const { url } = await serve(() => {
    controller.abort(new Error("enough"));
    return "stall";
  });
  await expect(transcription({ model: url }).measure(samplesOf(100), { signal: controller.signal })).rejects.toThrow(
    "enough",
  );
});

test.for(["http://localhost", "http://localhost/v1/", "http://localhost/v1/audio/transcriptions"])(
  "%s names the usual route",
  (text) => {
    expect(parseEndpoint(text)).toEqual({
      url: new URL("http://localhost/v1/audio/transcriptions"),
      model: undefined,
    });
  },
);

test.for([`http://me:${KEY}@localhost/v1`, `http://localhost/v1?api-key=${KEY}`, `http://[${KEY}`])(
  "%s is refused without being quoted",
  (model) => {
    expect(() => transcription({ model })).toThrow(
      expect.objectContaining({ message: expect.not.stringContaining(KEY) }),
    );
  },
);

test("OPENAI_API_KEY is chosen for OpenAI alone", () => {
  vi.stubEnv("OPENSTBENCH_ASR_API_KEY", "");
  vi.stubEnv("OPENAI_API_KEY", KEY);
  expect(keyFor(new URL("https://api.openai.com/v1"), undefined)).toBe(KEY);
  expect(keyFor(new URL("http://localhost/v1"), undefined)).toBeUndefined();
  expect(() => keyFor(new URL("http://localhost/v1"), "A_VARIABLE_THAT_IS_NOT_SET")).toThrow("no key");
});

test("a key that cannot be a header is refused without being quoted", async () => {
  vi.stubEnv("OPENSTBENCH_ASR_API_KEY", `${KEY}\nsecond line`);
  await expect(transcription({ model: "http://localhost/v1" }).check!()).rejects.toThrow(
    /^The key for \S+ holds[^\n]*\n[^\n]*$/,
  );
});
