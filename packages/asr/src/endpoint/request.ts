// What is asked of which model.
import { isOpenAi, OPENAI_MODEL, takesLanguageList } from "@openstbench/audio/internal";
import { languageToTell, type RecognitionRequest, whisperCodeOf } from "../backend.ts";

/** The name that compatible servers answer to, and the only model of OpenAI's that times words. */
export const WHISPER = "whisper-1";

/** It follows from the address and the request alone, so a signature can state it before anything is sent. */
export const defaultModel = (url: URL, { wordTimes }: RecognitionRequest): string =>
  isOpenAi(url) && !wordTimes ? OPENAI_MODEL : WHISPER;

export const languageOf = (request: RecognitionRequest) => whisperCodeOf(languageToTell(request));

function languageField(model: string, code: string | undefined) {
  // The list takes ISO codes, and Whisper's for Javanese is none.
  return takesLanguageList(model) ? { "languages[]": code === "jw" ? "jv" : code } : { language: code };
}

export const fieldsFor = (model: string, request: RecognitionRequest) => ({
  model,
  ...languageField(model, languageOf(request)),
  temperature: "0",
  response_format: request.wordTimes ? "verbose_json" : "json",
  "timestamp_granularities[]": request.wordTimes ? "word" : undefined,
});
