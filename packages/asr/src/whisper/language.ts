import { unsupportedLanguage, whisperCodeOf } from "../backend.ts";

/** Whisper's code for a language that `languages` has, or `undefined` for none. Any other is refused. */
export function checkedLanguage(language: string | undefined, languages: readonly string[]): string | undefined {
  const code = whisperCodeOf(language);
  if (code === undefined || languages.includes(code)) return code;
  let why = "";
  if (languages.length === 1) why = ", as it is English-only";
  else if (code === "yue") why = ", which only large-v3 and turbo have";
  throw unsupportedLanguage(`This Whisper model does not have the language "${language}"${why}.`, code);
}
