import { setMaxListeners } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import type { Skip, WorkContext } from "@openstbench/core";
import { counted, groupedBy, reasonOf, rethrowLoadFailure } from "@openstbench/core/internal";
import { lockFolder } from "@openstbench/streaming/internal";
import type { Due, SuitePlan } from "./plan.ts";
import { StoreError, writing } from "./store/writing.ts";
import type { Job, Output, Work } from "./systems/system.ts";

const MOST_FAILURES_SAID = 3;

type Running = {
  readonly signal: AbortSignal;
  readonly onProgress: WorkContext["onProgress"];
  readonly retry: boolean;
};

async function runDue({ assignment, jobs }: Due, place: string, { signal, onProgress, retry }: Running): Promise<void> {
  const { set, entrant, log } = assignment;
  const { name, live, version } = entrant;
  const task = `${set.name}, ${name} (${place})`;
  const tried = new Set<string>();
  let [total, failures] = [jobs.length, 0];
  const report = (note?: string, ahead = 0) =>
    onProgress?.({ task, done: Math.min(tried.size + ahead, total), total, unit: "samples", note });

  function noteWrittenFiles(): void {
    for (const file of version.forgetWritten()) {
      report(`note: ${file} changed while ${name} ran, so later changes to it do not run ${name} again.`);
    }
  }

  function keep({ key, sample }: Job, outcome: Output | Skip): void {
    noteWrittenFiles();
    log.add(key, sample.id, outcome);
    tried.add(key);
    const isSaid = "skipped" in outcome && ++failures <= MOST_FAILURES_SAID;
    report(isSaid ? `${set.name}, ${name}: sample ${sample.id} failed: ${outcome.reason}` : undefined);
  }

  function progress(finished: number): void {
    noteWrittenFiles();
    report(undefined, finished);
  }

  const work: Work = { signal, folder: log.folder, keep, progress };
  report(`${task}: ${counted(total, "sample")} to run`);
  log.open();
  try {
    assignment.keepRecovered();
    for (let due = jobs; due.length > 0; total += due.length) {
      // What an earlier attempt left must not pass for this one's speech.
      for (const { speechPath } of due) rmSync(speechPath, { force: true });
      await live.run(due, work);
      // Only now may it show that a killed batch had written some samples' text, and not yet their speech.
      const unfinished = live.isUndeclared && retry ? (await assignment.outstanding()).failed : [];
      due = unfinished.filter(({ key }) => !tried.has(key));
    }
  } finally {
    noteWrittenFiles();
    log.close();
  }
  if (failures > 0) report(`${set.name}, ${name}: ${failures} of ${counted(total, "sample")} failed.`);
}

/**
 * Runs one system at a time, so that none is timed while another works. Gives, by name, why systems were stopped:
 * that costs only their own samples.
 */
export async function runPlan(
  plan: SuitePlan,
  { signal: outer, onProgress }: WorkContext,
): Promise<Map<string, string>> {
  const stopped = new Map<string, string>();
  const dues = plan.dues.filter(({ jobs }) => jobs.length > 0);
  if (dues.length === 0) return stopped;
  const signal = AbortSignal.any(outer ? [outer] : []);
  setMaxListeners(0, signal);
  writing(plan.outputs, () => mkdirSync(plan.outputs, { recursive: true }));
  const unlock = lockFolder(plan.outputs);
  try {
    for (const [{ name, live, version }, own] of groupedBy(dues, ({ assignment }) => assignment.entrant)) {
      const say = (note: string) => onProgress?.({ task: name, done: 0, total: 0, unit: "samples", note });
      if (version.change) say(`${name} has changed (${version.change}), and is run again. Its old outputs are kept.`);
      try {
        await version.begin();
        for (const due of own) {
          await runDue(due, `${dues.indexOf(due) + 1} of ${dues.length}`, { signal, onProgress, retry: plan.retry });
        }
      } catch (error) {
        signal.throwIfAborted();
        rethrowLoadFailure(error);
        if (error instanceof StoreError) throw error;
        stopped.set(name, reasonOf(error));
        say(`error: ${name} is stopped: ${reasonOf(error)}`);
      } finally {
        await live.close?.();
      }
    }
  } finally {
    unlock();
  }
  return stopped;
}
