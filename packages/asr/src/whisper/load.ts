import { disposable } from "@openstbench/core/internal";
import type { ModelCard, ModelOptions } from "@openstbench/runtime";
import { loadModel, modelCard } from "@openstbench/runtime/internal";
import { WHISPER } from "./definition.ts";
import { knownAnswers } from "./known-answers.ts";
import type { Whisper } from "./types.ts";

/** `model` is a size (`tiny` … `large-v3`, `turbo`; default `medium`), a Hugging Face id, or a checkpoint's path. */
export const loadWhisper = async (options: ModelOptions = {}): Promise<Whisper & AsyncDisposable> =>
  disposable((await loadModel(WHISPER, options)).whisper);

/** Whisper's default size and licence, and the means to download a model ahead of a run and to verify it. */
export const WHISPER_CARD: ModelCard = modelCard(WHISPER, knownAnswers);
