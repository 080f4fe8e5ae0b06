// The two files through which a batch program gets its samples and answers them.
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Sample } from "@openstbench/core";
import { isRecord, tryJson } from "@openstbench/core/internal";
import { isWritten } from "./offline.ts";
import { textOf } from "./placeholders.ts";
import { MOST_TEXT_BYTES } from "./program.ts";
import type { Job, Output } from "./system.ts";

/** More than this is not read, and ends the program. */
export const MOST_ANSWER_BYTES = 200_000_000;

type Asked = { readonly id: string; readonly key: string; readonly speechPath: string };

const changedMs = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** What the program is given of a sample: not the references and labels that it is scored against. */
export const givenColumns = ({ tags }: Sample): string[] => [
  ...["id", "source", "source_audio", "speaker_audio", "source_lang", "target_lang", "terms"],
  ...Object.keys(tags ?? {}),
];

const rowOf = ({ sample, speechPath }: Job): object => ({
  ...Object.fromEntries(givenColumns(sample).map((column) => [column, textOf(sample, column)])),
  target_audio: speechPath,
});

/** They lie beside the system's outputs, where they outlast a call that is killed. */
export class BatchFiles {
  readonly manifest: string;
  readonly answers: string;
  readonly #outputs: string;
  readonly #folder: string;

  constructor(outputs: string) {
    this.#outputs = outputs;
    this.#folder = join(outputs, "batch");
    this.manifest = join(this.#folder, "manifest.jsonl");
    this.answers = join(this.#folder, "out.jsonl");
  }

  get answerBytes(): number {
    return statSync(this.answers, { throwIfNoEntry: false })?.size ?? 0;
  }

  write(jobs: readonly Job[]): void {
    this.remove();
    mkdirSync(this.#folder, { recursive: true });
    for (const { speechPath } of jobs) rmSync(speechPath, { force: true });
    writeFileSync(this.manifest, jobs.map((job) => `${JSON.stringify(rowOf(job))}\n`).join(""));
  }

  remove(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }

  /** The texts by id, and the number of the first line that is no answer to one of `ids`. */
  readTexts(ids: ReadonlySet<string>): { texts: Map<string, string>; badLine?: number } {
    const size = this.answerBytes;
    const lines = size > 0 && size <= MOST_ANSWER_BYTES ? readFileSync(this.answers, "utf8").split("\n") : [];
    const texts = new Map<string, string>();
    let badLine: number | undefined;
    for (const [index, line] of lines.entries()) {
      if (line.trim() === "") continue;
      const row = line.length <= MOST_TEXT_BYTES && tryJson(line.trim());
      const { id, hypothesis } = isRecord(row) ? row : {};
      if (ids.has(String(id)) && typeof hypothesis === "string") texts.set(String(id), hypothesis.trim());
      else badLine ??= index + 1;
    }
    return { texts, badLine };
  }

  /** What the program has given, by key. If it did not end well, the speech that it may have been writing is left out. */
  readOutputs({ wasCutOff = false } = {}): { outputs: Map<string, Output>; badLine?: number } {
    const asked = this.#readAsked();
    const { texts, badLine } = this.readTexts(new Set(asked.map(({ id }) => id)));
    const spoken = new Set(asked.filter(({ speechPath }) => isWritten(speechPath)));
    let newest = { ms: changedMs(this.answers), asked: undefined as Asked | undefined };
    for (const each of wasCutOff ? spoken : []) {
      const ms = changedMs(each.speechPath);
      if (ms > newest.ms || (ms === newest.ms && newest.asked)) newest = { ms, asked: each };
    }
    const given = asked.filter((each) => each !== newest.asked && (texts.has(each.id) || spoken.has(each)));
    const outputs = given.map(
      (each) => [each.key, { hypothesis: texts.get(each.id), speaks: spoken.has(each) }] as const,
    );
    return { outputs: new Map(outputs), badLine };
  }

  /** The folder may have been moved since, so only the name of each clip is taken. */
  #readAsked(): Asked[] {
    const lines = existsSync(this.manifest) ? readFileSync(this.manifest, "utf8").split("\n") : [];
    return lines.map(tryJson).flatMap((row) => {
      if (!isRecord(row)) return [];
      const name = basename(String(row.target_audio));
      return { id: String(row.id), key: basename(name, ".wav"), speechPath: join(this.#outputs, "wavs", name) };
    });
  }
}
