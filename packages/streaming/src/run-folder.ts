import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { isOpenSTBenchError, type JsonObject, OptionError, SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { formatLogLine, type LogEntry, parseLog } from "@openstbench/latency";
import { checkUnlocked, lockFolder } from "./folder-lock.ts";
import type { Recording } from "./record.ts";
import type { TakenSource } from "./run.ts";
import type { Settings } from "./settings.ts";

const LOG = "instances.log";
const STATE = "recording.json";
const CONFIG = "config.yaml";
/** The files that belong to one run, besides its speech. */
const RUN_FILES = [STATE, CONFIG, "result.json", "samples.jsonl", "report.html", "visual", LOG];
const OUTPUT_FILE = /^\d+_pred\.(wav|txt)$/;

/** Compared with the stored state, to tell whether a folder's log belongs to this run. */
type State = { readonly settings: Settings; readonly sources: string; readonly system: JsonObject | null };

type StoredState = Partial<State> & { readonly finished?: boolean };

type Plan = {
  readonly settings: Settings;
  /** The settings in a sample's own languages. */
  readonly settingsFor: (languages: Pick<Settings, "sourceLang" | "targetLang">) => Settings;
  readonly sources: readonly TakenSource[];
  readonly system: JsonObject | null;
  readonly resume: boolean | undefined;
};

async function digestOf({ sources, settings, settingsFor }: Plan): Promise<string> {
  const hash = createHash("sha256");
  for (const source of sources) {
    const { id, audio } = source;
    if (!same(settingsFor(source), settings)) hash.update(JSON.stringify(settingsFor(source)));
    const file = typeof audio === "string" ? await stat(audio).catch(() => undefined) : undefined;
    hash.update(JSON.stringify([id, file?.size, file?.mtimeMs]));
    if (typeof audio === "object") hash.update(audio instanceof Uint8Array ? audio : audio.samples);
  }
  return hash.digest("hex");
}

const same = (first: unknown, second: unknown) => JSON.stringify(first) === JSON.stringify(second);

/** A folder in SimulEval's layout, written as the run goes. */
export class RunFolder {
  readonly logPath: string;
  readonly #folder: string;
  readonly #state: State;
  readonly #settingsFor: Plan["settingsFor"];
  #unlock: (() => void) | undefined;
  #appended: Promise<unknown> = Promise.resolve();

  private constructor(folder: string, state: State, settingsFor: Plan["settingsFor"]) {
    this.#folder = folder;
    this.#settingsFor = settingsFor;
    this.#state = state;
    this.logPath = join(folder, LOG);
  }

  /** Changes nothing yet. `kept` are the earlier run's good samples, if this run carries it on. */
  static async inspect(folder: string, plan: Plan) {
    const { settings, settingsFor, sources, system, resume } = plan;
    const own = new RunFolder(folder, { settings, sources: await digestOf(plan), system }, settingsFor);
    const remedy = "Choose another output folder.";
    const isOutput = (path: string) =>
      OUTPUT_FILE.test(basename(path)) && dirname(resolve(path)) === resolve(folder, "wavs");
    const clash = sources.find(({ audio }) => typeof audio === "string" && isOutput(audio));
    if (clash) throw new OptionError({ problem: `the run would overwrite its own source, ${clash.audio}`, remedy });
    const config = await own.#read(CONFIG);
    if (config !== "" && !config.includes("target_type")) {
      const problem = "the run would overwrite this file, which is not an earlier run's";
      throw new OptionError({ file: join(folder, CONFIG), problem, remedy });
    }
    checkUnlocked(folder);
    const earlier = await own.#readState();
    const kept = own.#carriesOn(earlier, resume) ? await own.#readKept() : [];
    return { folder: own, kept, systemChanged: !same(earlier.system, system) };
  }

  /**
   * Clears away whatever of an earlier run is not `kept`, so that none of it is taken for this run's output.
   * Gives the folder to which that run was moved, if it was.
   */
  begin(kept: readonly LogEntry[]): Promise<string | undefined> {
    return this.#writing(async () => {
      this.#unlock = lockFolder(this.#folder);
      const movedTo = kept.length === 0 && (await this.#read(LOG)) !== "" ? await this.#setAside() : undefined;
      const keptIndices = new Set(kept.map((entry) => entry.index));
      for (const name of await this.#speechFiles()) {
        if (!keptIndices.has(Number.parseInt(basename(name), 10))) await rm(join(this.#folder, name));
      }
      const speaks = this.#state.settings.task === "s2s";
      if (speaks) await mkdir(join(this.#folder, "wavs"), { recursive: true });
      await this.#replace(CONFIG, `source_type: speech\ntarget_type: ${speaks ? "speech" : "text"}\n`);
      await this.#storeLog(kept);
      await this.#storeState(false);
      return movedTo;
    });
  }

  release(): void {
    this.#unlock?.();
  }

  /** Gives the audio's path, relative to the log. */
  async saveSpeech(index: number, { audio, text }: Recording): Promise<string | undefined> {
    if (!audio) return undefined;
    const stem = `wavs/${index}_pred`;
    await this.#writing(async () => {
      await writeFile(join(this.#folder, `${stem}.wav`), encodeWav(audio));
      if (text !== undefined) await writeFile(join(this.#folder, `${stem}.txt`), `${text}\n`);
    });
    return `${stem}.wav`;
  }

  /** Appends are queued, since a long line takes several writes and two lines could interleave. */
  async append(entry: LogEntry): Promise<void> {
    this.#appended = this.#appended.then(() => appendFile(this.logPath, this.#line(entry)));
    await this.#writing(() => this.#appended);
  }

  /** Puts the log in order, as SimulEval's scorer expects it. */
  sort(entries: readonly LogEntry[]): Promise<void> {
    return this.#writing(() => this.#storeLog(entries));
  }

  /** Marks the run as finished, so that the same command starts afresh and does not resume it. */
  finish(): Promise<void> {
    return this.#writing(() => this.#storeState(true));
  }

  /** Moves the log with its speech and scores, so that none of them is taken for the new run's. */
  async #setAside(): Promise<string> {
    let number = 1;
    while (existsSync(join(this.#folder, "earlier", `${number}`))) number++;
    const aside = join(this.#folder, "earlier", `${number}`);
    for (const name of [...(await this.#speechFiles()), ...RUN_FILES]) {
      if (!existsSync(join(this.#folder, name))) continue;
      await mkdir(dirname(join(aside, name)), { recursive: true });
      await rename(join(this.#folder, name), join(aside, name));
    }
    return aside;
  }

  async #speechFiles(): Promise<string[]> {
    const names = await readdir(join(this.#folder, "wavs")).catch(() => []);
    return names.filter((name) => OUTPUT_FILE.test(name)).map((name) => join("wavs", name));
  }

  async #read(name: string): Promise<string> {
    const path = join(this.#folder, name);
    return existsSync(path) ? this.#writing(() => readFile(path, "utf8")) : "";
  }

  #readState(): Promise<StoredState> {
    return this.#read(STATE)
      .then((text) => JSON.parse(text) ?? {})
      .catch(() => ({}));
  }

  #carriesOn(earlier: StoredState, resume: boolean | undefined): boolean {
    if (resume === false || !existsSync(this.logPath)) return false;
    const { settings, sources, system } = this.#state;
    const differing = !same(earlier.settings, settings) ? "settings" : earlier.sources !== sources && "sources";
    if (!resume) return !differing && !earlier.finished && system !== null && same(earlier.system, system);
    if (!differing) return true;
    const remedy = `Repeat the earlier run's ${differing} (see ${STATE}), or start afresh.`;
    throw new OptionError({ file: this.logPath, problem: `this log was recorded with other ${differing}`, remedy });
  }

  async #readKept(): Promise<LogEntry[]> {
    const text = await this.#read(LOG);
    const wholeLines = text.slice(0, text.lastIndexOf("\n") + 1);
    if (wholeLines.trim() === "") return [];
    return parseLog(wholeLines, { file: this.logPath }).entries.filter(
      ({ trace, targetAudio }) => trace && (!targetAudio || existsSync(resolve(this.#folder, targetAudio))),
    );
  }

  async #storeLog(entries: readonly LogEntry[]): Promise<void> {
    await this.#replace(LOG, entries.map((entry) => this.#line(entry)).join(""));
  }

  async #storeState(finished: boolean): Promise<void> {
    await this.#replace(STATE, `${JSON.stringify({ ...this.#state, finished }, null, 2)}\n`);
  }

  async #replace(name: string, content: string): Promise<void> {
    const path = join(this.#folder, name);
    await writeFile(`${path}.partial`, content);
    await rename(`${path}.partial`, path);
  }

  #line(entry: LogEntry): string {
    return `${formatLogLine(entry, { unit: this.#settingsFor(entry).unit })}\n`;
  }

  async #writing<Value>(work: () => Promise<Value>): Promise<Value> {
    try {
      return await work();
    } catch (cause) {
      if (isOpenSTBenchError(cause)) throw cause;
      const problem = `the run cannot be written (${messageOf(cause)})`;
      const remedy = "Make room or choose another folder. The samples logged so far are kept, and the run can resume.";
      throw new SystemError({ file: this.#folder, problem, remedy }, { cause });
    }
  }
}
