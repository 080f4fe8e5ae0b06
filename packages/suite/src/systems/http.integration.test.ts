import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../../../tooling/testing/mock-hub.ts";
import { clipOf, outcomesOf, setOf, suiteWith } from "../../test/suites.ts";

const KEY = "sk-very-secret";

/** `answer` is told how many requests came before. */
async function mockServer(answer: (response: ServerResponse, before: number, path: string) => unknown) {
  vi.stubEnv("MINE", KEY);
  vi.stubEnv("OPENAI_API_KEY", "for-openai-alone");
  onTestFinished(() => void vi.unstubAllEnvs());
  const requests: { path: string; authorization?: string; body: Response }[] = [];
  const { url } = await serve(async (request, response) => {
    const { authorization, "content-type": type = "" } = request.headers;
    const body = new Response(await buffer(request), { headers: { "content-type": type } });
    answer(response, requests.push({ path: request.url!, authorization, body }) - 1, request.url!);
  });
  return { url, requests };
}

test("a clip is posted as OpenAI's route takes it, and its text is spoken", async () => {
  const speech = clipOf(0.3);
  const { url, requests } = await mockServer((response, _, path) =>
    response.end(/speech/.test(path) ? speech : '{"text":" Hi "}'),
  );
  const mine = {
    http: `${url}/v1`,
    model: "m",
    fields: { to: "{target_lang}" },
    speech_model: "s",
    voice: "v",
    key_env: "MINE",
  };
  const { run, path } = suiteWith({ mine }, setOf(["a"]));
  const { samples } = await run();
  expect(requests).toMatchObject(
    ["translations", "speech"].map((it) => ({ path: `/v1/audio/${it}`, authorization: `Bearer ${KEY}` })),
  );
  const { file, ...fields } = Object.fromEntries(await requests[0]!.body.formData());
  expect([fields, (file as File).name]).toEqual([{ model: "m", to: "en" }, "clip.wav"]);
  expect(Buffer.from(await (file as File).arrayBuffer())).toEqual(readFileSync(path("0.wav")));
  expect(await requests[1]!.body.json()).toEqual({ model: "s", input: "Hi", voice: "v", response_format: "wav" });
  expect([samples[0]!.hypothesis, readFileSync(`${samples[0]!.targetAudio}`)]).toEqual(["Hi", Buffer.from(speech)]);
});

test("what may pass is tried again, and any other fault costs its sample", async () => {
  const answers: ((response: ServerResponse) => unknown)[] = [
    (response) => response.writeHead(429, { "retry-after": "0.01" }).end(),
    (response) => response.destroy(),
    (response) => response.end('{"text":"at last"}'),
    (response) => response.writeHead(400).end(),
    (response) => response.end("<html>"),
    (response) => response.end("x".repeat(2e6)),
    () => {},
  ];
  const { url, requests } = await mockServer((response, before) => answers[before]!(response));
  const { samples } = await suiteWith({ mine: { http: url, time_limit: 2 } }, setOf([..."abcde"])).run();
  expect(outcomesOf(samples)).toEqual(["at last", "agent-error", "bad-output", "bad-output", "time-limit"]);
  expect(requests.map(({ authorization }) => authorization)).toEqual(answers.map(() => undefined));
});

test("another query is another system, another key is not, and a text that quotes the key is not kept", async () => {
  const { url, requests } = await mockServer((response, _, path) => {
    const text = new URL(path, "http://127.0.0.1").searchParams.get("to") ?? `your key is ${KEY}`;
    response.end(JSON.stringify({ text }));
  });
  const { run, define } = suiteWith({}, setOf(["a"]));
  const outcomes: unknown[] = [];
  for (const query of ["to=en&token=1", "to=en&token=2", "to=fr", ""]) {
    define({ mine: { http: `${url}/v1?${query}`, key_env: "MINE" } });
    outcomes.push(...outcomesOf((await run()).samples));
  }
  expect([outcomes, requests.length]).toEqual([["en", "en", "fr", "bad-output"], 3]);
});

test("a key that is refused stops that system, and is stored nowhere", async () => {
  const { url, requests } = await mockServer((response, _, path) =>
    path.includes("good")
      ? response.end('{"text":"t"}')
      : response.writeHead(401).end(`{"error":{"message":"bad ${KEY} at ${path}"}}`),
  );
  const systems = { mine: { http: `${url}/v1?sig=signed-secret`, key_env: "MINE" }, other: { http: `${url}/good` } };
  const { run, path } = suiteWith(systems, setOf([..."abcde"]));
  const outputs = await run();
  expect([outputs.systems.map(({ name }) => name), requests.length]).toEqual([["other"], 3 + 5]);
  expect(outputs.stopped.get("mine")).toContain("status 401 (bad *** at /v1/audio/translations?sig=***)");
  expect(JSON.stringify(outputs) + readFileSync(path("out/outputs/mine/1/a/outputs.jsonl"))).not.toContain("secret");
});
