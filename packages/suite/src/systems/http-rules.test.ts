// OpenAI's own rules, on a loopback server that is taken for OpenAI where a test says so.
import { truncateSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { isOpenAi } from "@openstbench/audio/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../../../tooling/testing/mock-hub.ts";
import { outcomesOf, setOf, suiteWith } from "../../test/suites.ts";
import { httpSystem } from "./http.ts";

vi.mock("../../../audio/src/openai-uploads.ts", { spy: true });

async function server(kind: "OpenAI" | "another", statusFor: (bytes: number) => number = () => 200) {
  vi.mocked(isOpenAi).mockReturnValue(kind === "OpenAI");
  onTestFinished(() => void vi.mocked(isOpenAi).mockReset());
  const sizes: number[] = [];
  const { url } = await serve(async (request, response) => {
    const { length } = await buffer(request);
    sizes.push(length);
    response.writeHead(statusFor(length)).end('{"text":"Hi"}');
  });
  return { url: `${url}/v1`, sizes };
}

/** The first clip is one byte over 25 MB. */
async function runOn(http: string) {
  const { run, path } = suiteWith({ mine: { http, model: "m" } }, setOf(["large", "small"]));
  truncateSync(path("0.wav"), 26_214_401);
  const { samples } = await run();
  return { outcomes: outcomesOf(samples), reason: samples[0]!.absent?.hypothesis?.reason };
}

test("a clip over OpenAI's limit is not sent, and costs only itself", async () => {
  const { url, sizes } = await server("OpenAI");
  expect(await runOn(url)).toEqual({ outcomes: ["agent-error", "Hi"], reason: expect.stringMatching(/25 MB.*FLAC/) });
  expect(sizes).toHaveLength(1);
});

test("another server is sent such a clip", async () => {
  expect((await runOn((await server("another")).url)).outcomes).toEqual(["Hi", "Hi"]);
});

test.for([
  [413, "", /413.*too large for the server.*FLAC/],
  [404, "", /404.*audio\/translations ends on 2027-02-26.*service: openai/],
  [410, "/audio/transcriptions", /410.*model: gpt-transcribe/],
] as const)("status %i at /v1%s is explained", async ([status, route, says]) => {
  const { url } = await server("another", (bytes) => (bytes > 1e6 ? status : 200));
  expect(await runOn(url + route)).toEqual({ outcomes: ["agent-error", "Hi"], reason: expect.stringMatching(says) });
});

test("what OpenAI withdraws is warned of before the run, at OpenAI alone", async () => {
  const { url } = await server("OpenAI");
  const warned = (route: string, model: string, more = {}) =>
    httpSystem({ http: url + route, model, ...more })
      .check([])
      .map(({ message }) => /\S+ ends? on \S+\d/.exec(message)?.[0]);
  expect(warned("", "whisper-1", { speech_model: "tts-1" })).toEqual([
    "audio/translations ends on 2027-02-26",
    "audio/speech ends on 2027-01-06",
  ]);
  expect(warned("/audio/transcriptions", "whisper-1")).toEqual(["models end on 2027-02-26"]);
  expect(warned("/audio/transcriptions", "gpt-transcribe")).toEqual([]);
  vi.mocked(isOpenAi).mockReturnValue(false);
  expect(warned("", "whisper-1", { speech_model: "tts-1" })).toEqual([]);
});

test("a request that could not work as written is refused before the run", async () => {
  const { url: http } = await server("OpenAI");
  expect(() => httpSystem({ http }).check([])).toThrow("no default model");
  const fields = { language: "de" };
  expect(() => httpSystem({ http, model: "gpt-transcribe", fields }).check([])).toThrow('"languages[]"');
});
