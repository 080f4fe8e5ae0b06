import { Command, Option } from "commander";
import { once } from "../cli/flag-values.ts";
import { addFlags, examples, type ModelFlags, modelFlags } from "../cli/flags.ts";

const FORMATS = ["text", "json", "srt"] as const;

export type TranscribeFlags = ModelFlags & {
  readonly language?: string;
  readonly format?: (typeof FORMATS)[number];
  readonly out?: string;
  readonly cache?: boolean;
};

export function transcribeCommand(): Command {
  const command = new Command("transcribe")
    .summary("turn speech into text, timed words or subtitles")
    .description("Turn speech into text, timed words or subtitles, with the recogniser that scoring uses.")
    .argument("<audio...>", "audio files, or folders of them");
  addFlags(command, "Transcribing:", [
    new Option("--language <code>", "that of the speech (default: detected)").argParser(once),
    new Option("--format <name>", "a line per file, words with their times, or subtitles (default: text)").choices(
      FORMATS,
    ),
    new Option("--out <dir>", "write NAME.txt, NAME.json or NAME.srt there for each file, and print nothing"),
    new Option("--no-cache", "neither read nor keep transcripts"),
  ]);
  addFlags(command, "Models:", modelFlags());
  const help = examples(
    "openstbench transcribe clips/ --language de --model asr=small > transcripts.txt",
    "openstbench transcribe talk.mp3 --format srt > talk.srt",
  );
  return command
    .addHelpText("after", help)
    .action(async (paths: string[], flags: TranscribeFlags) =>
      (await import("./transcribe-run.ts")).runTranscribe(paths, flags),
    );
}
