import { join } from "node:path";
import type { ResultWarning, Sample, Skip, System } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { findMistakes } from "@openstbench/dataset/internal";
import { type Clips, keyOf, lackIn } from "./sample-keys.ts";
import { type Logged, OutputLog } from "./store/output-log.ts";
import type { Version } from "./store/version.ts";
import { textOf } from "./systems/placeholders.ts";
import type { Job, LiveSystem, Output } from "./systems/system.ts";
import { gapsAmong } from "./systems/uneven.ts";
import type { TestSet } from "./test-set.ts";

/** A system that is run, as the suite names it, with the folder of its outputs. */
export type Entrant = { readonly name: string; readonly live: LiveSystem; readonly version: Version };

/** These say that the system was not reached, and so nothing of how well it works. */
const NOT_REACHED = ["key-refused", "rate-limited", "connection-lost"];

const isFailure = (outcome: Output | Skip | undefined): outcome is Skip =>
  outcome !== undefined && "skipped" in outcome;

const isReached = (outcome: Output | Skip | undefined) =>
  outcome !== undefined && !(isFailure(outcome) && NOT_REACHED.includes(outcome.skipped));

/** One system's work on one set. What is done is always read from the folder, so outputs take no memory until scoring. */
export class Assignment {
  readonly set: TestSet;
  readonly entrant: Entrant;
  readonly log: OutputLog;
  readonly #clips: Clips;
  /** By sample. One that cannot be sent has none. */
  readonly #keys: readonly (string | undefined)[];

  private constructor(set: TestSet, entrant: Entrant, clips: Clips, keys: readonly (string | undefined)[]) {
    this.set = set;
    this.entrant = entrant;
    this.log = new OutputLog(join(entrant.version.folder, set.name));
    this.#clips = clips;
    this.#keys = keys;
  }

  static async of(set: TestSet, entrant: Entrant, clips: Clips, onSample: (done: number) => void): Promise<Assignment> {
    const keys: (string | undefined)[] = [];
    for (const sample of set.samples) {
      keys.push(lackIn(sample, entrant.live) ? undefined : await keyOf(sample, entrant.live, clips));
      onSample(keys.length);
    }
    return new Assignment(set, entrant, clips, keys);
  }

  /** The samples that were never sent, and those that failed. */
  async outstanding(): Promise<{ fresh: Job[]; failed: Job[]; kept: number }> {
    const logged = await this.#read();
    const found = { fresh: [] as Job[], failed: [] as Job[], kept: 0 };
    for (const [index, sample] of this.set.samples.entries()) {
      const key = this.#keys[index];
      if (key === undefined) continue;
      const { outcome } = logged.get(key) ?? {};
      if (outcome && !isFailure(outcome)) found.kept++;
      else found[outcome ? "failed" : "fresh"].push(await this.#jobOf(sample, key, outcome !== undefined));
    }
    return found;
  }

  /** Moves what a killed call had finished into the log, which must be open. */
  keepRecovered(): void {
    const ids = new Map(this.#keys.map((key, index) => [key, this.set.samples[index]!.id]));
    for (const [key, output] of this.entrant.live.recover?.(this.log.folder) ?? [])
      this.log.add(key, ids.get(key), output);
  }

  /**
   * The set with the system's outputs. One that was stopped before its end, or never reached, gives only why, if its log
   * tells: a score would put it last for a mistyped key or a spent quota.
   */
  async collect(): Promise<{ system: System; warnings: ResultWarning[] } | { unfinished: string | undefined }> {
    const { name, live } = this.entrant;
    const logged = await this.#read();
    const own = this.#keys.map((key) => (key === undefined ? undefined : logged.get(key)));
    const hasUnsent = this.#keys.some((key) => key !== undefined && !logged.has(key));
    if (hasUnsent || !own.some((it) => isReached(it?.outcome)))
      return { unfinished: own.map((it) => it?.outcome).find(isFailure)?.reason };
    const outputs = own.flatMap((it) => (it && !isFailure(it.outcome) ? it.outcome : []));
    const speaks = outputs.some((output) => output.speaks);
    // A program that only speaks prints nothing, which is not an empty translation.
    const writes = !speaks || outputs.some(({ hypothesis }) => hypothesis);
    const lost = live.gives.filter((field) => (field === "hypothesis" ? writes : !live.isUndeclared || speaks));

    const samples = this.set.samples.map((sample, index): Sample => {
      const outcome = own[index]?.outcome ?? lackIn(sample, live)!;
      if (isFailure(outcome)) {
        return {
          ...sample,
          absent: { ...sample.absent, ...Object.fromEntries(lost.map((field) => [field, outcome])) },
        };
      }
      const targetAudio = outcome.speaks ? this.log.speechPath(this.#keys[index]!) : undefined;
      return { ...sample, hypothesis: writes ? outcome.hypothesis : undefined, targetAudio, trace: outcome.trace };
    });
    const system = { name, samples, resampleBy: this.set.resampleBy };
    const mistakes = findMistakes(system, true).filter(
      ({ message }) => !this.set.warnings.some((it) => it.message === message),
    );
    return { system, warnings: [...mistakes, ...this.#secondChances(own)] };
  }

  /** Running failures again until they pass would otherwise make a flaky system look sound. */
  #secondChances(own: readonly (Logged | undefined)[]): ResultWarning[] {
    const samples = own.flatMap((it, index) => {
      const hadFailed = it?.earlierFailures.some((code) => !NOT_REACHED.includes(code));
      return hadFailed && !isFailure(it!.outcome) ? this.set.samples[index]!.id : [];
    });
    const message = `It failed on ${counted(samples.length, "sample")} at first, and is scored by what it gave when it was run again.`;
    return samples.length === 0 ? [] : [{ code: "second-attempt", message, system: this.entrant.name, samples }];
  }

  async #read(): Promise<Map<string, Logged>> {
    const { live } = this.entrant;
    const logged = await this.log.read();
    for (const [key, outcome] of live.recover?.(this.log.folder) ?? [])
      logged.set(key, { outcome, earlierFailures: [] });
    if (!live.isUndeclared) return logged;
    const gapOf = gapsAmong([...logged.values()].flatMap(({ outcome }) => (isFailure(outcome) ? [] : outcome)));
    for (const [key, { outcome, earlierFailures }] of logged) {
      if (!isFailure(outcome)) logged.set(key, { outcome: gapOf(outcome) ?? outcome, earlierFailures });
    }
    return logged;
  }

  async #jobOf(sample: Sample, key: string, hasFailedBefore: boolean): Promise<Job> {
    const source = textOf(sample, "source_audio");
    const durationMs = source === undefined ? undefined : await this.#clips.durationMsOf(source);
    return { sample, key, speechPath: this.log.speechPath(key), durationMs, hasFailedBefore };
  }
}
