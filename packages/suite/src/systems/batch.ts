import { OptionError, type Skip, SystemError } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { sampleFailure, skipOf } from "@openstbench/streaming/internal";
import { withHome } from "../file/read-suite.ts";
import type { SystemKeys } from "../file/schema.ts";
import { BatchFiles, givenColumns, MOST_ANSWER_BYTES } from "./batch-files.ts";
import { checkSpeech, isWritten, overdue } from "./offline.ts";
import { filled, placeholdersIn, textOf } from "./placeholders.ts";
import { checkProgram, runProgram } from "./program.ts";
import type { Job, LiveSystem, Work } from "./system.ts";
import { gapsAmong } from "./uneven.ts";

const FILES = ["manifest", "out"];
const LANGUAGES = ["source_lang", "target_lang"];
const LOOK_EVERY_MS = 250;
/** A program may load for long, and may write all its answers at the end. */
const LEAST_PATIENCE_MS = 3_600_000;
const SLACK = 5;
/** When so many samples in a row are lost to crashes, the fault is the program's, and not some sample's. */
const MOST_LOST_IN_A_ROW = { atFirst: 3, onceItHasWorked: 10 };

/** Reports the program's progress, and gives the signal that ends it once it makes none. */
function watch(files: BatchFiles, jobs: readonly Job[], patienceMs: number, work: Work) {
  const stop = new AbortController();
  const ids = new Set(jobs.map(({ sample }) => sample.id));
  const seen = { bytes: 0, texts: 0, clips: 0, atMs: performance.now() };
  const timer = setInterval(
    () => {
      const bytes = files.answerBytes;
      const before = seen.texts + seen.clips;
      if (bytes !== seen.bytes) seen.texts = files.readTexts(ids).texts.size;
      seen.bytes = bytes;
      seen.clips = jobs.filter(({ speechPath }) => isWritten(speechPath)).length;
      if (seen.texts + seen.clips > before) seen.atMs = performance.now();
      work.progress(Math.max(seen.texts, seen.clips));
      if (bytes > MOST_ANSWER_BYTES) {
        stop.abort(
          sampleFailure("bad-output", "the program writes to {out} without end", "Write one line per sample."),
        );
      } else if (performance.now() - seen.atMs > patienceMs) {
        stop.abort(overdue("the program gave no new output for", patienceMs));
      }
      // Looking costs more in a larger set.
    },
    LOOK_EVERY_MS + jobs.length / 2,
  );
  const follow = () => stop.abort(work.signal.reason);
  work.signal.addEventListener("abort", follow);
  const end = () => {
    clearInterval(timer);
    work.signal.removeEventListener("abort", follow);
  };
  return { signal: stop.signal, end };
}

function unanswered(badLine: number | undefined): Skip {
  const cause = badLine ? `, and line ${badLine} of its {out} is not JSON with a sample's "id" and a "hypothesis"` : "";
  return { skipped: "no-output", reason: `the program gave nothing for this sample${cause}` };
}

/** A program that is run once per set, on a manifest of the samples still to do. */
export function batchSystem({ batch, time_limit: limitSeconds }: SystemKeys<"batch">, folder: string): LiveSystem {
  const names = placeholdersIn(batch);
  const languages = names.filter((name) => LANGUAGES.includes(name));

  /** Runs the program once, and keeps what it finished. */
  async function start(jobs: readonly Job[], work: Work) {
    const files = new BatchFiles(work.folder);
    files.write(jobs);
    const paths: Record<string, string> = { manifest: files.manifest, out: files.answers };
    const line = batch.map((word) => filled(withHome(word), (name) => paths[name] ?? textOf(jobs[0]!.sample, name)!));
    const audioMs = jobs.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
    const patienceMs = limitSeconds === undefined ? Math.max(LEAST_PATIENCE_MS, SLACK * audioMs) : limitSeconds * 1000;
    const { signal, end } = watch(files, jobs, patienceMs, work);
    const crash = await runProgram(line, { folder, signal }).then(() => undefined, skipOf);
    end();
    work.signal.throwIfAborted();

    const { outputs, badLine } = files.readOutputs({ wasCutOff: crash !== undefined });
    const gapOf = gapsAmong([...outputs.values()]);
    const isDone = ({ key }: Job) => outputs.has(key) && !(crash && gapOf(outputs.get(key)!));
    for (const job of jobs.filter(isDone)) {
      const output = outputs.get(job.key)!;
      work.keep(job, output.speaks ? await checkSpeech(job).then(() => output, skipOf) : output);
    }
    files.remove();
    return { left: jobs.filter((job) => !isDone(job)), crash, badLine };
  }

  /**
   * A sample is lost to a crash only if it fails alone. The first that is left is the likeliest cause. But a program that
   * finished nothing may write all its answers at the end, so its other samples are halved until the cause is found.
   */
  async function runAll(all: readonly Job[], work: Work): Promise<void> {
    const waiting = [all];
    let [lostInARow, mostLost] = [0, MOST_LOST_IN_A_ROW.atFirst];
    for (let jobs = waiting.shift(); jobs !== undefined; jobs = waiting.shift()) {
      const { left, crash, badLine } = await start(jobs, work);
      const finishedSome = left.length < jobs.length;
      if (finishedSome) [lostInARow, mostLost] = [0, MOST_LOST_IN_A_ROW.onceItHasWorked];
      if (crash && jobs.length > 1) {
        const middle = finishedSome ? left.length : 1 + Math.ceil((left.length - 1) / 2);
        const parts = [left.slice(0, 1), left.slice(1, middle), left.slice(middle)];
        waiting.unshift(...parts.filter((part) => part.length > 0));
        continue;
      }
      for (const job of left) work.keep(job, crash ?? unanswered(badLine));
      if (crash && left.some((job) => !job.hasFailedBefore) && ++lostInARow === mostLost && waiting.length > 0) {
        const problem = `${lostInARow} samples in a row failed: ${crash.reason}`;
        throw new SystemError({ problem, remedy: "Run it by itself to see more." });
      }
    }
  }

  return {
    gives: ["hypothesis", "targetAudio"],
    isUndeclared: true,
    needs: languages,
    reads: givenColumns,
    commandLine: batch,
    identity: async () => ({ batch }),
    check() {
      const known = [...FILES, ...LANGUAGES];
      const unknown = names.find((name) => !known.includes(name));
      if (unknown !== undefined || !names.includes("manifest")) {
        throw new OptionError({
          problem: unknown ? `a batch program gets no {${unknown}}` : "the program is not given {manifest}",
          remedy: `Its samples are in {manifest}, and its texts go to {out}. It may also take {${LANGUAGES.join("} and {")}}.`,
        });
      }
      checkProgram(batch, folder);
      return [];
    },
    recover: (outputs) => new BatchFiles(outputs).readOutputs({ wasCutOff: true }).outputs,
    async run(jobs, work) {
      // Answers name only an id, which a set may have once for each target language.
      const repeatsIds = new Set(jobs.map(({ sample }) => sample.id)).size < jobs.length;
      const apart = repeatsIds ? [...languages, "target_lang"] : languages;
      const groups = groupedBy(jobs, ({ sample }) => JSON.stringify(apart.map((name) => textOf(sample, name))));
      for (const group of groups.values()) await runAll(group, work);
    },
  };
}
