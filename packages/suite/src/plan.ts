import { isOpenSTBenchError, OptionError, type ResultWarning, type WorkContext } from "@openstbench/core";
import { Assignment } from "./assignment.ts";
import { concerning } from "./faults.ts";
import type { SuiteSystem } from "./file/read-suite.ts";
import { choicesFor } from "./file/yaml-file.ts";
import type { OpenSuite } from "./open-suite.ts";
import { Clips } from "./sample-keys.ts";
import { INPUT_FIELDS, textOf } from "./systems/placeholders.ts";
import type { Job } from "./systems/system.ts";

/** What one system has to do on one set. */
export type Due = {
  readonly assignment: Assignment;
  readonly jobs: readonly Job[];
  /** How many samples have an output already, and how many failed before. */
  readonly kept: number;
  readonly failed: number;
  /** Of the jobs' source audio. */
  readonly audioMs: number;
  readonly warnings: readonly ResultWarning[];
};

/** `dues` go system by system. `faults` gains one for each system that could not run. */
export type SuitePlan = OpenSuite & {
  readonly dues: readonly Due[];
  readonly retry: boolean;
};

function checkColumns({ set, entrant }: Assignment): void {
  const lacking = entrant.live.needs.find((column) =>
    set.samples.every((sample) => textOf(sample, column) === undefined),
  );
  if (lacking === undefined) return;
  const columns = [
    "id",
    ...INPUT_FIELDS.map(({ column }) => column),
    "target_audio",
    ...Object.keys(set.samples[0]?.tags ?? {}),
  ];
  const field = INPUT_FIELDS.find(({ column }) => column === lacking);
  const why = field && set.samples[0]?.absent?.[field.name]?.reason;
  throw new OptionError({
    problem: `it needs ${lacking}, which no sample of "${set.name}" has${why ? ` (${why})` : ""}`,
    remedy: field
      ? "Give it in the set, or name the system's other sets under sets."
      : `${choicesFor(lacking, columns)} For the braces themselves, write {{${lacking}}}.`,
  });
}

/** A system with nothing to do is not checked, so a report can be made again where its program or its key is absent. */
function check(assignment: Assignment, jobs: readonly Job[]): ResultWarning[] {
  checkColumns(assignment);
  const { name, live, version } = assignment.entrant;
  const unwatched = version.written.map((file) => ({
    code: "file-not-watched",
    message: `${file} changed while the system ran, as its log would, so changes to it do not run it again. If it is an input, raise the system's version.`,
  }));
  return [...(jobs.length === 0 ? [] : live.check(jobs)), ...unwatched].map((warning) => ({
    ...warning,
    system: name,
  }));
}

/** Works out what is missing, and checks the files, keys and commands of the systems that have work. */
export async function planSuite(
  open: OpenSuite,
  { retry = true, signal, onProgress }: WorkContext & { retry?: boolean },
) {
  const clips = new Clips();
  const dues: Due[] = [];
  const faults = new Map<SuiteSystem, Error>();
  for (const system of open.suite.systems) {
    for (const { set, participants } of open.sets) {
      const participant = participants.find(({ definition }) => definition === system);
      if (participant === undefined || !("entrant" in participant)) continue;
      const assignment = await Assignment.of(set, participant.entrant, clips, (done) => {
        signal?.throwIfAborted();
        onProgress?.({ task: `${set.name}: reading clips`, done, total: set.samples.length, unit: "samples" });
      });
      const { fresh, failed, kept } = await assignment.outstanding();
      // Failures come last, so that one which hangs again keeps no new sample waiting.
      const jobs = retry ? [...fresh, ...failed] : fresh;
      const warnings = await concerning(system, () => check(assignment, jobs)).catch((error) => {
        if (!isOpenSTBenchError(error)) throw error;
        if (!faults.has(system)) faults.set(system, error);
        return [];
      });
      const audioMs = jobs.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
      dues.push({ assignment, jobs, kept, failed: failed.length, audioMs, warnings });
    }
  }
  return { ...open, dues, faults: [...open.faults, ...faults.values()], retry } satisfies SuitePlan;
}
