// The same agent, run by its own tool's client and by us, against the real servers on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { decodeAudio, encodeWav } from "@openstbench/audio";
import { parseLog } from "@openstbench/latency";
import { pythonAgent } from "@openstbench/streaming";
import { LatencyEvaluator } from "openstbench";
import { describe, expect, onTestFinished, test } from "vitest";
import { clipPath, repositoryPath } from "../paths.ts";
import { askPython, pythonFor } from "../python.ts";
import { resultOfCli } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";

const python = pythonFor("streaming");
const agents = repositoryPath("tooling/parity/streaming");
const env = { ...process.env, PYTHONPATH: agents, no_proxy: "127.0.0.1" };
const CLIPS = ["1688-142285-0002", "1998-15444-0008", "3005-163389-0004"];

/** A folder with real speech as WAV files, which all the peers' clients read, and the lists that they take. */
async function testSet(more: Record<string, string> = {}) {
  const files: Record<string, string | Uint8Array> = { ...more };
  for (const name of CLIPS)
    files[`${name}.wav`] = encodeWav(await decodeAudio(clipPath(`librispeech-clips/${name}.flac`)));
  files["source.txt"] = CLIPS.map((name) => `${name}.wav\n`).join("");
  files["target.txt"] = CLIPS.map(() => "one two three four five six seven\n").join("");
  return folderWith(files);
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function serve(cwd: string, port: number, args: readonly string[]): Promise<void> {
  const server = spawn(python, args, { cwd, env, stdio: "ignore" });
  onTestFinished(() => void server.kill("SIGKILL"));
  const knock = async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    return socket.destroy().destroyed;
  };
  await expect.poll(knock, { timeout: 120_000, interval: 250 }).toBe(true);
}

const runPython = (cwd: string, args: readonly string[]) =>
  execFileSync(python, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

const runOurs = async (cwd: string, line: string) =>
  (await resultOfCli(`latency --source source.txt --target target.txt ${line}`.split(" "), { cwd })).systems[0]!.scores;

const linesIn = (...path: string[]): Record<string, unknown>[] =>
  JSON.parse(
    `[${readFileSync(join(...path), "utf8")
      .trim()
      .split("\n")}]`,
  );

const pick = (records: readonly Record<string, unknown>[], keys: readonly string[]) =>
  records.map((record) => keys.map((key) => record[key]));

describe("SimulEval 1.1.4", () => {
  const SIMULEVAL = join(agents, "run_simuleval.py");

  test.for([
    { kind: "text", task: "s2t", keys: ["prediction", "delays", "source_length"] },
    { kind: "speech", task: "s2s", keys: ["delays", "durations", "intervals", "source_length"] },
  ])("an agent that gives $kind has the same delays", async ({ kind, task, keys }) => {
    const [cwd, port] = [await testSet(), await freePort()];
    const agent = join(agents, `simuleval_${kind}_agent.py`);
    await serve(cwd, port, [SIMULEVAL, "--standalone", "--remote-port", `${port}`, "--agent", agent]);
    const client = `--remote-eval --remote-address 127.0.0.1 --remote-port ${port} --source source.txt --target target.txt`;
    const settings = `--source-type speech --target-type ${kind} --source-segment-size 320 --output theirs`;
    runPython(cwd, [SIMULEVAL, ...`${client} ${settings}`.split(" ")]);
    const theirs = pick(linesIn(cwd, "theirs/instances.log"), keys);
    expect(theirs).toHaveLength(CLIPS.length);

    for (const clock of ["virtual", "real"]) {
      await runOurs(cwd, `--simuleval http://127.0.0.1:${port} --segment-size 320 --task ${task} --clock ${clock}`);
      expect(pick(linesIn(cwd, "output/instances.log"), keys)).toEqual(theirs);
    }
  });

  test("its log of speech has its scores under --keep-silence, and others without", async () => {
    const cwd = await testSet();
    // Its command line scores the log that it wrote, for which its other scorers of speech are not made.
    const ids = { StartOffset: "start-offset", EndOffset: "end-offset", ATD: "atd" };
    const settings =
      "--source source.txt --target target.txt --source-segment-size 320 --output theirs --quality-metrics";
    const agent = ["--agent", join(agents, "simuleval_speech_agent.py")];
    runPython(cwd, [SIMULEVAL, ...agent, ...settings.split(" "), "BLEU", "--latency-metrics", ...Object.keys(ids)]);
    const [names, values] = readFileSync(join(cwd, "theirs/scores.tsv"), "utf8")
      .split("\n")
      .map((line) => line.split("\t"));
    const theirs = Object.keys(ids).map((name) => expect.closeTo(Number(values![names!.indexOf(name)]), 2));
    const ours = async (...flags: string[]) => {
      const args = [
        "score",
        "--log",
        "theirs",
        "--atd-rule",
        "simuleval-log",
        "--metrics",
        Object.values(ids).join(),
        ...flags,
      ];
      const { scores } = (await resultOfCli(args, { cwd })).systems[0]!;
      expect(scores.atd!.signature!.includes("silence")).toBe(flags.length === 0);
      return Object.values(ids).map((id) => scores[id]!.value);
    };
    expect(await ours("--keep-silence")).toEqual(theirs);
    expect(await ours()).not.toEqual(theirs);
  });

  test("its scorer reads our log, and gives our scores", async () => {
    const cwd = await testSet();
    const ours = await runOurs(cwd, `--agent-script ${repositoryPath("examples/streaming/wait-k.ts")} --clock virtual`);
    const metrics = ["AL", "LAAL", "AP", "DAL", "ATD"];
    const printed = runPython(cwd, [SIMULEVAL, "--score-only", "--output", "output", "--latency-metrics", ...metrics]);
    const [names, values] = printed
      .trim()
      .split("\n")
      .slice(-2)
      .map((line) => line.trim().split(/\s+/).reverse());
    for (const name of metrics) {
      // It prints three decimals.
      expect(ours[name.toLowerCase()]?.value).toBeCloseTo(Number(values![names!.indexOf(name)]), 2);
    }
  });
});

describe("simulstream 1.0.0", () => {
  const configs = (port: number) => ({
    "processor.yaml": "type: simulstream_processor.Loudness\nspeech_chunk_size: 0.5\n",
    "server.yaml": JSON.stringify({
      hostname: "127.0.0.1",
      port,
      pool_size: 3,
      acquire_timeout: 5,
      ttl: 60,
      metrics: { enabled: true, filename: "server.jsonl" },
    }),
    "proxy.yaml": JSON.stringify({
      type: "simulstream.server.speech_processors.remote.http_proxy_speech_processor.HttpProxySpeechProcessor",
      hostname: "127.0.0.1",
      port,
    }),
  });
  const SERVER_FLAGS = ["--server-config", "server.yaml", "--speech-processor-config", "processor.yaml"];

  /** The words and their times by simulstream's own reader of its log. */
  const timedWordsIn = (cwd: string, log: string) =>
    askPython<Record<string, { text: string; delays: number[] }>>(
      "streaming",
      join(agents, "read_simulstream.py"),
      join(cwd, log),
    );

  function expectSame(cwd: string, theirs: ReturnType<typeof timedWordsIn>): void {
    const ours = linesIn(cwd, "output/instances.log");
    expect(pick(ours, ["prediction", "delays"])).toEqual(
      CLIPS.map((name) => [
        theirs[name]!.text,
        theirs[name]!.delays.map((seconds) => expect.closeTo(seconds * 1000, 6)),
      ]),
    );
    const { entries } = parseLog(readFileSync(join(cwd, "output/instances.log"), "utf8"));
    expect(entries.every(({ trace }) => trace!.erasures!.length > 0)).toBe(true);
  }

  test("the processor service gives the same delays as through simulstream's proxy", async () => {
    const port = await freePort();
    const cwd = await testSet(configs(port));
    await serve(cwd, port, [
      "-m",
      "simulstream.server.speech_processors.remote.http_speech_processor_server",
      ...SERVER_FLAGS,
    ]);
    const client =
      "--speech-processor-config proxy.yaml --wav-list-file source.txt --tgt-lang de --metrics-log-file theirs.jsonl";
    runPython(cwd, ["-m", "simulstream.inference", ...client.split(" ")]);
    await runOurs(cwd, `--simulstream http://127.0.0.1:${port} --target-lang de --clock virtual --concurrency 3`);
    expectSame(cwd, timedWordsIn(cwd, "theirs.jsonl"));
  });

  test("the WebSocket server gives the same delays as through simulstream's client", async () => {
    const port = await freePort();
    const cwd = await testSet(configs(port));
    await serve(cwd, port, ["-m", "simulstream.server.websocket_server", ...SERVER_FLAGS]);
    runPython(cwd, [join(agents, "stream_to_simulstream.py"), `ws://127.0.0.1:${port}`, "source.txt", "de"]);
    const theirs = timedWordsIn(cwd, "server.jsonl");
    await runOurs(
      cwd,
      `--simulstream ws://127.0.0.1:${port} --target-lang de --chunk-size 500 --clock virtual --concurrency 3`,
    );
    expectSame(cwd, theirs);

    // Without the chunk size, a reply is stamped as it arrives, which can only be later.
    await runOurs(cwd, `--simulstream ws://127.0.0.1:${port} --target-lang de --concurrency 3`);
    for (const [index, { prediction, delays }] of linesIn(cwd, "output/instances.log").entries()) {
      const expected = theirs[CLIPS[index]!]!;
      expect(prediction).toBe(expected.text);
      for (const [i, delay] of (delays as number[]).entries())
        expect(delay + 1e-6).toBeGreaterThan(expected.delays[i]! * 1000);
    }
  });
});

describe("one Python agent, unchanged, under OpenSTBench 1.3.0 and under us", () => {
  type Answer = { scores: Record<string, number>; instances: Record<string, unknown>[] };

  test.for([
    { className: "Loudness", task: "s2t", keys: ["prediction", "delays"] },
    { className: "Echo", task: "s2s", keys: ["delays", "durations"] },
  ] as const)("$task", async ({ className, task, keys }) => {
    const folder = await testSet();
    const clips = CLIPS.map((name) => join(folder, `${name}.wav`));
    const question = { className, task, clips, folder: join(folder, "theirs") };
    const theirs = askPython<Answer>("streaming", join(agents, "run_openstbench.py"), question);
    const { "Real_Time_Factor_(RTF)": _wallTime, ...repeatable } = theirs.scores;
    expect(Object.keys(repeatable)).toHaveLength(4);

    // With the real package beside the agent, and with an interpreter that has nothing installed.
    for (const interpreter of [python, "python3"]) {
      const agent = pythonAgent({ script: join(agents, "openstbench_agents.py"), className, python: interpreter });
      const evaluator = new LatencyEvaluator({ agent });
      const instances = await evaluator.run({ sourceFiles: clips, task, outputDir: join(folder, "ours") });
      expect(pick(instances, keys)).toEqual(pick(theirs.instances, keys));
      const ours: Record<string, unknown> = await evaluator.computeLatency();
      expect(Object.keys(ours)).toEqual(Object.keys(theirs.scores));
      for (const [key, value] of Object.entries(repeatable)) expect(ours[key]).toBeCloseTo(value, 6);
    }

    const keysOfScores = Object.keys(repeatable).slice(0, 3);
    const args = ["latency", "--log", "ours", "--keep-silence", "--metrics", keysOfScores.join()];
    const { scores } = (await resultOfCli(args, { cwd: folder })).systems[0]!;
    expect(Object.values(scores).map(({ value }) => value)).toEqual(
      keysOfScores.map((key) => expect.closeTo(repeatable[key]!, 6)),
    );
  });
});
