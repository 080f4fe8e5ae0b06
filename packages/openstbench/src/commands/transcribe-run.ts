import { statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join, parse } from "node:path";
import { levelsOf, PAUSES, soundsIn } from "@openstbench/audio/internal";
import { InputError, OptionError, type Skip, SystemError, skipForError, type WorkContext } from "@openstbench/core";
import { groupedBy, messageOf, type TimeSpan } from "@openstbench/core/internal";
import { listFolder } from "@openstbench/dataset";
import { terminalText } from "@openstbench/report";
import { checkRoles } from "../catalogue/models.ts";
import { rolesNamedIn } from "../catalogue/settings.ts";
import { checkOutFolder } from "../cli/deliver.ts";
import { modelSettingsOf } from "../cli/flags.ts";
import { sayWarnings } from "../cli/notices.ts";
import { withProgress } from "../cli/progress.ts";
import { EXIT, print, say } from "../cli/terminal.ts";
import { formatSrt } from "../listening/subtitles.ts";
import {
  checkRecogniser,
  type ToTranscribe,
  toTranscribe,
  transcribeAll,
  withoutPhantoms,
} from "../listening/transcripts.ts";
import { amongPauses, type HeardWord, textOfWords } from "../listening/words.ts";
import type { TranscribeFlags } from "./transcribe.ts";

/** Up to this length a file gets the transcript that `score` and openai-whisper give it. A longer one goes in pieces. */
const WHOLE_UP_TO_MS = 120_000;

type Transcribed = { readonly file: string; readonly words: readonly HeardWord[]; readonly failure?: Skip };

const recordOf = ({ file, words, failure }: Transcribed) => ({
  file,
  text: textOfWords(words),
  words: words.map(({ word, startMs, endMs }) => ({ word, startMs, endMs })),
  error: failure?.reason,
});

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

const FORMATS = {
  text: {
    extension: "txt",
    of: ({ words }: Transcribed) => `${terminalText(textOfWords(words).replace(/\s+/g, " "))}\n`,
  },
  json: { extension: "json", of: (transcribed: Transcribed) => json(recordOf(transcribed)) },
  srt: { extension: "srt", of: ({ words }: Transcribed) => terminalText(formatSrt(words)) },
};

function filesIn(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined)
    throw new InputError({ file: path, problem: "there is no such file or folder", remedy: "Check the path." });
  return stats.isDirectory() ? listFolder(path) : [path];
}

function checkDestination(files: readonly string[], { format, out }: TranscribeFlags): void {
  if (out === undefined && format === "srt" && files.length > 1) {
    throw new OptionError({
      problem: "subtitles of several files cannot be printed as one",
      remedy: "Give --out a folder for them.",
    });
  }
  checkOutFolder(out);
  const alike = [...groupedBy(new Set(files), (file) => parse(file).name.toLowerCase()).values()].find(
    ({ length }) => length > 1,
  );
  if (out === undefined || alike === undefined) return;
  const problem = `${alike[0]} and ${alike[1]} would be written under one name`;
  throw new OptionError({ problem, remedy: "Transcribe them into different folders." });
}

async function transcribeFiles(
  files: readonly string[],
  flags: TranscribeFlags,
  context: WorkContext,
): Promise<Transcribed[]> {
  const { language, format = "text", cache } = flags;
  const recognition = { ...context, cache, settings: modelSettingsOf(flags) };
  const results: Transcribed[] = [];
  const readable: { index: number; recording: ToTranscribe; speechMs: TimeSpan[] }[] = [];
  for (const [index, file] of files.entries()) {
    try {
      const levels = await levelsOf({ audio: file }, context.signal);
      const recording = toTranscribe({ audio: file }, levels, { language, wholeUpToMs: WHOLE_UP_TO_MS }, recognition);
      // A whole file keeps the recogniser's own times, but a subtitle must not show before its speech.
      readable.push({
        index,
        recording,
        speechMs: recording.isWhole && format !== "srt" ? [] : soundsIn(levels, PAUSES),
      });
      if (!recording.isWhole) sayWarnings(levels.warnings.map((warning) => ({ ...warning, system: file })));
    } catch (error) {
      results[index] = { file, words: [], failure: skipForError(error) };
    }
    context.onProgress?.({ task: "reading", done: index + 1, total: files.length, unit: "samples" });
  }
  const transcripts = await transcribeAll(
    readable.map(({ recording }) => recording),
    format !== "text",
    recognition,
  );
  for (const [i, { index, recording, speechMs }] of readable.entries()) {
    const { words, warnings, failures } = transcripts[i]!;
    const file = files[index]!;
    sayWarnings(warnings.map((warning) => ({ ...warning, system: file })));
    const spoken = format === "srt" ? withoutPhantoms(words, recording) : words;
    results[index] = { file, words: amongPauses(spoken, speechMs), failure: failures[0] };
  }
  return results;
}

async function store(folder: string, name: string, text: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, name), text);
  } catch (cause) {
    const remedy = "Make room or choose another folder. The transcripts are in the cache.";
    throw new SystemError(
      { file: join(folder, name), problem: `it cannot be written (${messageOf(cause)})`, remedy },
      { cause },
    );
  }
}

/** A file that fails keeps its place, as an empty line, so that the lines still pair with the files. */
export async function runTranscribe(paths: readonly string[], flags: TranscribeFlags): Promise<void> {
  const { format = "text", out } = flags;
  const files = paths.flatMap(filesIn);
  checkDestination(files, flags);
  await checkRoles(rolesNamedIn(modelSettingsOf(flags)));
  await checkRecogniser(flags.language, modelSettingsOf(flags), format !== "text");
  const interrupted = flags.cache === false ? "Interrupted." : undefined;
  const results = await withProgress((context) => transcribeFiles(files, flags, context), interrupted);

  const { extension, of } = FORMATS[format];
  if (out === undefined) print(format === "json" ? json(results.map(recordOf)) : results.map(of).join(""));
  for (const result of results) {
    if (result.failure) say(`error: ${result.failure.reason}`);
    else if (out !== undefined) await store(out, `${parse(result.file).name}.${extension}`, of(result));
  }
  if (out !== undefined && results.some(({ failure }) => !failure)) say(`Stored in ${out}`);
  if (results.some(({ failure }) => failure)) process.exitCode = EXIT.couldNotRun;
}
