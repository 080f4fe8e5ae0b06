import type { ModelCard, ModelOptions } from "@openstbench/runtime";
import { loadModel, modelCard } from "@openstbench/runtime/internal";
import { WHISPER } from "./definition.ts";
import { knownAnswers } from "./known-answers.ts";
import type { Whisper } from "./types.ts";

/** `model` is a size (`tiny` … `large-v3`, `turbo`; default `medium`), a Hugging Face id, or a checkpoint's path. */
export const loadWhisper = (options: ModelOptions = {}): Promise<Whisper> => loadModel(WHISPER, options);

export const WHISPER_CARD: ModelCard = modelCard(WHISPER, knownAnswers);
