import { describe, expect, test } from "vitest";
import { outcomesOf, sourcesOf, tone } from "../test/audio.ts";
import { DROP, jsonServer, socketServer } from "../test/servers.ts";
import { fromBase64 } from "./agent.ts";
import { runAgent, simulevalAgent, simulstreamAgent } from "./index.ts";

const VIRTUAL = { clock: "virtual", segmentMs: 100 } as const;
const ONE = sourcesOf({ a: tone(250) });
/** The servers drop the connection on hearing a negative sample. */
const THREE = sourcesOf({ a: tone(250), b: tone(250, -0.5), c: tone(250) });

describe("SimulEval's server", () => {
  /** Answers each input with a word, and finishes with its `words`th. */
  async function serve(words: number) {
    const inputs: { content: number[] }[] = [];
    let written = 0;
    const url = await jsonServer<{ content: number[] }>((route, body) => {
      if (route === "GET /") return { info: "Toy[speech -> text]" };
      if (route === "POST /reset") written = 0;
      if (route === "PUT /input") inputs.push(body);
      if (route !== "GET /output") return undefined;
      return inputs.at(-1)!.content[0]! < 0 ? DROP : { content: `w${++written}`, finished: written === words };
    });
    return { url, inputs };
  }

  test("is asked once per chunk, then with empty segments until it finishes", async () => {
    const { url, inputs } = await serve(4);
    const { samples } = await runAgent(simulevalAgent({ url }), ONE, VIRTUAL);
    expect(samples[0]?.trace?.output.delays).toEqual([100, 200, 250, 250]);
    expect(inputs[2]).toMatchObject({ data_type: "speech", sample_rate: 16000, finished: true, index: 250 });
    const common = { index: 250, tgt_lang: null, config: {} };
    expect(inputs[3]).toEqual({ ...common, data_type: null, content: [], is_empty: true, finished: true });
  });

  test.for([
    [false, "w1"],
    [true, "w1 w1 w1"],
  ] as const)("an early finish, with keepFeeding %s", async ([keepFeeding, text]) => {
    const { url } = await serve(1);
    expect(outcomesOf((await runAgent(simulevalAgent({ url, keepFeeding }), ONE, VIRTUAL)).samples)).toEqual([text]);
  });

  test("a dropped connection costs one sample", async () => {
    const { url } = await serve(1);
    const { samples } = await runAgent(simulevalAgent({ url }), THREE, VIRTUAL);
    expect(outcomesOf(samples)).toEqual(["w1", "connection-lost", "w1"]);
  });

  test("a server that is down ends the run, and its password is not shown", async () => {
    const url = (await jsonServer(() => DROP)).replace("//", "//user:secret@");
    const error = await runAgent(simulevalAgent({ url }), ONE).catch((thrown) => thrown);
    expect(error.message).toMatch(/^no answer from http:\/\/127\.0\.0\.1/);
  });
});

test("simulstream's HTTP service sets the chunks, revises its text, and gets every processor back", async () => {
  const held = new Map<string, number>();
  const heard: number[] = [];
  const steps = [
    { deleted_tokens: [], new_tokens: ["▁the", "▁cat"] },
    { deleted_tokens: ["▁cat"], new_tokens: ["▁dog"] },
    { deleted_tokens: [], new_tokens: ["s", "▁sleep"] },
  ];
  const url = await jsonServer<{ session_id: string; waveform: string; tokens: string[] }>((route, body) => {
    const step = held.get(body.session_id) ?? 0;
    if (route === "POST /clear") return void held.delete(body.session_id);
    held.set(body.session_id, step + Number(route.startsWith("POST")));
    if (route === "GET /speech_chunk_size") return { speech_chunk_size: 0.2 };
    if (route === "GET /tokens_to_string")
      return { tokens_as_string: body.tokens.join("").replaceAll("▁", " ").trim() };
    if (route === "POST /process_chunk") heard.push(fromBase64(body.waveform).length);
    return body.waveform && fromBase64(body.waveform)[0]! < 0 ? DROP : steps[step];
  });
  const sources = [...THREE, ...sourcesOf({ d: tone(250, 0.25, 48000) })];
  const { samples } = await runAgent(simulstreamAgent({ url }), sources, { clock: "virtual", concurrency: 2 });
  expect(outcomesOf(samples)).toEqual(["the dogs sleep", "connection-lost", "the dogs sleep", "the dogs sleep"]);
  expect(samples[0]?.trace?.erasures).toEqual([{ text: " cat", delay: 250 }]);
  expect(new Set(heard)).toEqual(new Set([3200, 800]));
  expect(held.size).toBe(0);
});

describe("simulstream's WebSocket server", () => {
  const serve = (chunkMs: number) =>
    socketServer((socket) => {
      let buffered = 0;
      socket.on("message", (data: Buffer, isBinary) => {
        if (!isBinary) {
          if (!("end_of_stream" in JSON.parse(String(data)))) return;
          socket.send(JSON.stringify({ new: "end_of_processing", deleted: "" }));
          return socket.send(JSON.stringify({ end_of_processing: true }));
        }
        if (data.readInt16LE() < 0) return socket.terminate();
        buffered += data.length;
        if (buffered < chunkMs * 32) return;
        buffered = 0;
        socket.send(JSON.stringify({ new: "word ", deleted: "" }));
      });
    });

  test.for([100, 40_000])("with its chunk size of %d ms, delays are exact", async (chunkMs) => {
    const agent = simulstreamAgent({ url: await serve(chunkMs), chunkMs });
    const { samples } = await runAgent(agent, sourcesOf({ a: tone(2.5 * chunkMs) }), { clock: "virtual" });
    expect(samples[0]?.trace?.output.delays).toEqual([chunkMs, 2 * chunkMs, 2.5 * chunkMs]);
  });

  test.for([100, undefined])("a dropped connection costs one sample (chunk size %s)", async (chunkMs) => {
    const { samples } = await runAgent(simulstreamAgent({ url: await serve(100), chunkMs }), THREE);
    const text = "word word end_of_processing";
    expect(outcomesOf(samples)).toEqual([text, "connection-lost", text]);
  });

  test("without its chunk size the virtual clock is refused", async () => {
    await expect(runAgent(simulstreamAgent({ url: await serve(100) }), ONE, VIRTUAL)).rejects.toThrow(/real time/);
  });
});
