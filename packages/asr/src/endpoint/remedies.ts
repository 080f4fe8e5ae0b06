// What to do about a model that a server turns down.
import { isBeingWithdrawn, OPENAI_MODEL, OPENAI_WITHDRAWAL, takesLanguageList } from "@openstbench/audio/internal";
import { OptionError } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import type { RecognitionRequest } from "../backend.ts";
import { languageOf, WHISPER } from "./request.ts";

const localWhisper = () => `a Whisper on this machine (${optionWord("models", ["asr", "large-v3-turbo"])})`;

/** OpenAI's GPT models answer in plain `json` alone. */
export const lacksWordTimes = (model: string): boolean => /(^|\/)gpt-.*transcribe/.test(model);

const remedyForWordTimes = () =>
  `Word times come from ${localWhisper()}, or from OpenAI's ${WHISPER} before ${OPENAI_WITHDRAWAL}.`;

export const noWordTimes = (model: string) =>
  new OptionError({ problem: `The recogniser "${model}" gives no word times.`, remedy: remedyForWordTimes() });

function adviceOn(model: string, request: RecognitionRequest): string | undefined {
  if (request.wordTimes && lacksWordTimes(model)) return remedyForWordTimes();
  if (isBeingWithdrawn(model)) {
    const successor = request.wordTimes ? `for word times use ${localWhisper()}` : `write #${OPENAI_MODEL}`;
    return `OpenAI's date to withdraw it is ${OPENAI_WITHDRAWAL}: ${successor}, and expect other scores.`;
  }
  // Its refusal of a language does not say that the language is at fault.
  const language = takesLanguageList(model) && languageOf(request);
  if (!language) return undefined;
  return `If it lacks the language "${language}", use ${localWhisper()}.`;
}

export const remedyForModel = (model: string, request: RecognitionRequest): string =>
  [`Check that the server has the model "${model}". The model's name follows "#" in the URL.`, adviceOn(model, request)]
    .join(" ")
    .trim();
