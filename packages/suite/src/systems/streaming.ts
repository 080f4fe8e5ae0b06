import { writeFile } from "node:fs/promises";
import { encodeWav } from "@openstbench/audio";
import { OptionError, type Sample, SystemError } from "@openstbench/core";
import { serviceAgent } from "@openstbench/services";
import {
  pythonAgent,
  type StreamingSystem,
  scriptAgent,
  simulevalAgent,
  simulstreamAgent,
} from "@openstbench/streaming";
import { Lane, settingsOf } from "@openstbench/streaming/internal";
import { pathFrom } from "../file/read-suite.ts";
import type { SystemKeys } from "../file/schema.ts";
import { checkProgram, programFrom } from "./program.ts";
import { inLanes, type Job, type LiveSystem, type Output, queryOf } from "./system.ts";

type StreamingKeys = SystemKeys<"agent" | "simuleval" | "simulstream" | "service">;

export type Aliases = Readonly<Record<string, string>>;

/** An agent may download a model as it loads, but a suite that is left alone must not wait for ever. */
const LONGEST_START_MS = 3_600_000;

const isPython = (script: string) => /\.py$/i.test(script);

const addressIn = (keys: StreamingKeys) =>
  "simuleval" in keys
    ? keys.simuleval
    : "simulstream" in keys
      ? keys.simulstream
      : "url" in keys
        ? keys.url
        : undefined;

function agentOf(keys: StreamingKeys, folder: string, aliases: Aliases | undefined): StreamingSystem {
  if ("simuleval" in keys) return simulevalAgent({ url: keys.simuleval, keepFeeding: keys.keep_feeding });
  if ("simulstream" in keys) return simulstreamAgent({ url: keys.simulstream, chunkMs: keys.chunk_size });
  if ("service" in keys) {
    const { service, model, url, voice, key_env: keyVariable } = keys;
    return serviceAgent({ service, model, url, voice, keyVariable });
  }
  const script = pathFrom(folder, keys.agent);
  if (!isPython(script)) {
    if (keys.python === undefined) return scriptAgent({ script, exportName: keys.class, aliases, cwd: folder });
    throw new OptionError({
      problem: "python is given for an agent that does not end in .py",
      remedy: "Leave it out.",
    });
  }
  if (keys.class === undefined)
    throw new OptionError({ problem: "a Python agent needs its class", remedy: "Add class." });
  const python = keys.python && programFrom(folder, keys.python);
  return pythonAgent({ script, className: keys.class, python, cwd: folder });
}

/** What `openstbench latency` runs. Its lanes stay open from set to set, so an agent is loaded once. */
export function streamingSystem(keys: StreamingKeys, folder: string, aliases: Aliases | undefined): LiveSystem {
  const { task = "service" in keys ? "s2s" : "s2t", clock = "real", concurrency = 1 } = keys;
  const feeding = { task, clock, segmentMs: keys.segment_size, sampleRate: keys.sample_rate } as const;
  const agent = agentOf(keys, folder, aliases);
  const settingsFor = ({ sourceLang, targetLang }: Sample) =>
    settingsOf({ ...feeding, unit: "auto", sourceLang, targetLang });
  const timeLimitMs = keys.time_limit && keys.time_limit * 1000;
  const lanes: Lane[] = [];

  async function openLane(first: Sample, outer: AbortSignal): Promise<void> {
    const stop = new AbortController();
    const overdue = () =>
      new SystemError({ problem: "it had not started after an hour", remedy: "Try it with latency." });
    const timer = setTimeout(() => stop.abort(overdue()), LONGEST_START_MS);
    const lane = new Lane(agent, {
      settings: settingsFor(first),
      timeLimitMs,
      signal: AbortSignal.any([outer, stop.signal]),
    });
    lanes.push(lane);
    await lane.start().finally(() => clearTimeout(timer));
  }

  async function outcomeOf({ sample, speechPath, durationMs }: Job, lane: Lane) {
    if (durationMs === undefined) return { skipped: "source-unreadable", reason: "the source audio cannot be read" };
    const outcome = await lane.run(sample.id, sample.sourceAudio!, settingsFor(sample));
    if ("skipped" in outcome) return outcome;
    const { text: hypothesis, audio, trace } = outcome;
    if (audio) await writeFile(speechPath, encodeWav(audio));
    return { hypothesis, speaks: audio !== undefined, trace } satisfies Output;
  }

  return {
    gives: task === "s2s" ? ["hypothesis", "targetAudio", "trace"] : ["hypothesis", "trace"],
    needs: ["source_audio"],
    reads: () => ["source_lang"],
    // The interpreter is as it was typed, since its whole path changes when the suite's folder is moved.
    identity: async () => ({
      ...(await agent.identity?.()),
      ...feeding,
      python: "agent" in keys ? keys.python : undefined,
      query: queryOf(addressIn(keys)),
    }),
    check(jobs) {
      if ("agent" in keys && isPython(keys.agent))
        checkProgram([keys.python ?? (process.platform === "win32" ? "python" : "python3")], folder);
      const languages = new Map(jobs.map(({ sample }) => [`${sample.sourceLang} ${sample.targetLang}`, sample]));
      for (const sample of languages.values()) agent.check?.(settingsFor(sample), concurrency);
      return [];
    },
    async run(jobs, { signal, keep }) {
      // All are ready before the first sample is timed.
      while (lanes.length < Math.min(concurrency, jobs.length)) await openLane(jobs[0]!.sample, signal);
      await inLanes(jobs, concurrency, signal, async (job, lane) => keep(job, await outcomeOf(job, lanes[lane]!)));
    },
    close: async () => void (await Promise.all(lanes.splice(0).map((lane) => lane.close()))),
  };
}
