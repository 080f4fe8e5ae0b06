import { clipFault, takeClip } from "@openstbench/audio/internal";
import { skipForError } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import { hear } from "../hearing.ts";
import type { Model } from "./decoding.ts";
import type { LoadedWhisper, WhisperFiles } from "./definition.ts";
import { openNetwork } from "./onnx-network.ts";
import { probeModel } from "./probe.ts";
import { spectrogramOf } from "./spectrogram.ts";
import { loadTokenizer } from "./tokenizer.ts";
import { listenForLanguage, transcribeClips } from "./transcribe.ts";
import type { TranscribeOptions, Whisper } from "./types.ts";

function rethrow(error: unknown): never {
  throw error;
}

function checked(options: TranscribeOptions): TranscribeOptions {
  const names = ["language", "task", "wordTimestamps", "temperatures", "seed", "signal", "onProgress"] as const;
  checkOptionNames("Whisper", options, names);
  return options;
}

export async function openWhisper(
  { weights, alignmentHeads }: WhisperFiles,
  settings: ModelSettings,
): Promise<LoadedWhisper> {
  const tokenizer = await loadTokenizer(weights.vocabularySize);
  const model: Model = { tokenizer, network: await openNetwork(weights, alignmentHeads, settings) };
  const whisper: Whisper = {
    languages: tokenizer.ids.languages,
    transcribe: async (audio, options = {}) => (await transcribeClips(model, [audio], checked(options), rethrow))[0]!,
    transcribeAll: async (audio, options = {}) => transcribeClips(model, audio, checked(options), skipForError),
    async detectLanguage(given) {
      const audio = await takeClip(given);
      const speech = await hear(audio);
      if (speech === undefined) {
        const remedy = "A language can be detected only in speech.";
        throw clipFault(audio, { skipped: "silent-audio", problem: "the clip is silent", remedy });
      }
      if (!tokenizer.ids.multilingual) return { language: "en", probability: 1 };
      const spectrogram = await spectrogramOf(speech.samples, weights.melBands);
      const { language, probability } = await listenForLanguage(model, spectrogram);
      return { language, probability };
    },
    close: model.network.close,
  };
  return { whisper, probe: () => probeModel(model), close: whisper.close };
}
