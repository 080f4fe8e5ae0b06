import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { takeClipOrSkip } from "@openstbench/audio/internal";
import {
  type AudioInput,
  type AudioLike,
  InputError,
  type Sample,
  type Skip,
  type WorkContext,
} from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { type LogEntry, sampleOfLogEntry } from "@openstbench/latency";
import { Lane } from "./lane.ts";
import type { Recording } from "./record.ts";
import { Retrying } from "./retrying.ts";
import { RunFolder } from "./run-folder.ts";
import { checkPositive, type Settings, type StreamingOptions, settingsOf, withPreferred } from "./settings.ts";
import { type AnyAgent, systemOf } from "./system.ts";

/** One clip to feed a system. A `StreamingSource<AudioLike>` has it in any form. */
export type StreamingSource<Clip = AudioInput> = {
  readonly id: string;
  readonly audio: Clip;
  readonly reference?: string;
  /** Its own languages, in place of the run's. */
  readonly sourceLang?: string;
  readonly targetLang?: string;
};

/** A source whose audio was no clip has the reason in its place. */
export type TakenSource = StreamingSource<AudioInput | undefined> & { readonly refusal?: Skip };

async function takeSource(source: StreamingSource<AudioLike>): Promise<TakenSource> {
  const taken = await takeClipOrSkip(source.audio);
  return "clip" in taken ? { ...source, audio: taken.clip } : { ...source, audio: undefined, refusal: taken };
}

/** How the sources are fed, where the log goes, and when an earlier run is carried on. */
export type RunAgentOptions = StreamingOptions &
  WorkContext & {
    /** Where `instances.log` and the speech are written, each sample as it ends. Without it nothing is stored. */
    readonly outputDir?: string;
    /**
     * By default a run that was interrupted carries on if nothing has changed, and any other starts afresh.
     * `true` keeps the folder's good samples even if the run had ended or the system has changed; `false` never does.
     */
    readonly resume?: boolean;
    /** Leaves the run counted as interrupted until its `finish()`, so that it resumes if the scoring is stopped. */
    readonly deferFinish?: boolean;
    /** How many samples are in flight at once. Default: 1. */
    readonly concurrency?: number;
    /** What a sample may take, on top of its length on the real clock. Default: a minute plus five times its length. */
    readonly timeLimitMs?: number;
    /** Told of each sample as it fails. */
    readonly onFailure?: (id: string, failure: Skip) => void;
  };

const OPTION_NAMES = [
  "task",
  "clock",
  "segmentMs",
  "pollIntervalMs",
  "sampleRate",
  "unit",
  "sourceLang",
  "targetLang",
  "outputDir",
  "resume",
  "deferFinish",
  "concurrency",
  "timeLimitMs",
  "signal",
  "onProgress",
  "onFailure",
] as const;

/** What a system made of each source, and when. */
export type AgentRun = {
  /** In the order of the sources, ready to be scored. One that failed has the reason in `absent.trace`. */
  readonly samples: readonly Sample[];
  /** How many of them an earlier run had recorded. */
  readonly resumed: number;
  readonly logPath?: string;
  /** Needed only with `deferFinish`. */
  finish(): Promise<void>;
};

/**
 * Feeds each source to the system and records what comes out, and when. A failure costs its own sample only, but a
 * vendor's service that keeps turning samples away ends the run, which can be resumed.
 */
export async function runAgent(
  agent: AnyAgent,
  given: readonly StreamingSource<AudioLike>[],
  options: RunAgentOptions = {},
): Promise<AgentRun> {
  checkOptionNames("runAgent", options, OPTION_NAMES);
  const { outputDir, resume, concurrency = 1, timeLimitMs, onProgress, onFailure } = options;
  const system = systemOf(agent);
  const settingsFor = ({ sourceLang = options.sourceLang, targetLang = options.targetLang }: Partial<TakenSource>) =>
    withPreferred(settingsOf({ ...options, sourceLang, targetLang }), system.preferredSegmentMs);
  const settings = settingsFor({});
  checkPositive("the concurrency", concurrency, { whole: true });
  checkPositive("the time limit", timeLimitMs);
  checkIds(given);
  const sources: TakenSource[] = [];
  for (const source of given) sources.push(await takeSource(source));
  const byLanguages = new Map(sources.map((source) => [`${source.sourceLang} ${source.targetLang}`, source]));
  for (const source of byLanguages.values()) system.check?.(settingsFor(source), concurrency);

  const plan = { settings, settingsFor, sources, system: (await system.identity?.()) ?? null, resume };
  const { folder, kept = [], systemChanged } = outputDir === undefined ? {} : await RunFolder.inspect(outputDir, plan);
  const entries = new Map(kept.map((entry) => [entry.index, { ...entry, reference: sources[entry.index]?.reference }]));
  const unstoredSpeech = new Map<number, AudioInput | undefined>();
  const pending = [...sources.keys()].filter((index) => !entries.has(index));
  const report = (note?: string) =>
    onProgress?.({ task: "recording", done: entries.size, total: sources.length, unit: "samples", note });

  async function recordOne(lane: Lane, index: number): Promise<void> {
    const source = sources[index]!;
    const outcome = source.refusal ?? (await lane.run(source.id, source.audio!, settingsFor(source)));
    const targetAudio = "trace" in outcome ? await folder?.saveSpeech(index, outcome) : undefined;
    const entry = { ...entryOf(index, source, outcome, settingsFor(source)), targetAudio };
    await folder?.append(entry);
    entries.set(index, entry);
    if (!("trace" in outcome)) onFailure?.(source.id, outcome);
    else if (!folder) unstoredSpeech.set(index, outcome.audio);
    const [doubt] = "trace" in outcome ? (outcome.warnings ?? []) : [];
    report(doubt && `warning: the source of sample ${source.id}: ${doubt.message}`);
  }

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  // The run's own, so that a system that an earlier run gave up is tried again.
  const retrying = new Retrying();
  const lanes = pending.slice(0, concurrency).map(() => new Lane(system, { settings, timeLimitMs, signal, retrying }));
  const inEveryLane = async (work: (lane: Lane) => Promise<void>) => {
    await Promise.all(lanes.map((lane) => work(lane).catch((error) => stop.abort(error))));
    signal.throwIfAborted();
  };

  const caveat = systemChanged ? " The system has changed since, so the log will mix the two." : "";
  const resuming = `Resuming ${folder?.logPath}: ${kept.length} of ${sources.length} are recorded.${caveat}`;
  const inOrder = () => sources.map((_, index) => entries.get(index)!);
  report(kept.length > 0 ? resuming : undefined);
  try {
    await inEveryLane((lane) => lane.start());
    const movedTo = await folder?.begin(kept);
    if (movedTo) report(`The folder's earlier run is now in ${movedTo}.`);
    await inEveryLane(async (lane) => {
      while (pending.length > 0 && !signal.aborted) await recordOne(lane, pending.shift()!);
    });
    await folder?.sort(inOrder());
  } finally {
    folder?.release();
    await Promise.all(lanes.map((lane) => lane.close()));
  }

  const finish = async () => folder?.finish();
  if (!options.deferFinish) await finish();
  const samples = inOrder().map((entry, index) => {
    const speech = entry.targetAudio ? resolve(outputDir!, entry.targetAudio) : unstoredSpeech.get(index);
    return { ...sampleOfLogEntry(entry), sourceAudio: sources[index]!.audio, targetAudio: speech };
  });
  return { samples, resumed: kept.length, logPath: folder?.logPath, finish };
}

function checkIds(sources: readonly StreamingSource<unknown>[]): void {
  if (sources.length === 0) throw new InputError({ problem: "there is no source audio", remedy: "Give some clips." });
  const seen = new Set<string>();
  for (const { id } of sources) {
    if (seen.has(id)) throw new InputError({ problem: `two sources have the id "${id}"`, remedy: "Rename one." });
    seen.add(id);
  }
}

function entryOf(index: number, source: TakenSource, outcome: Recording | Skip, settings: Settings) {
  const { id, audio, reference } = source;
  return {
    index,
    id,
    reference,
    sourceAudio: typeof audio === "string" ? resolve(audio) : undefined,
    sourceLang: settings.sourceLang,
    targetLang: settings.targetLang,
    ...("trace" in outcome ? { trace: outcome.trace, hypothesis: outcome.text } : { failure: outcome }),
  } satisfies LogEntry;
}
