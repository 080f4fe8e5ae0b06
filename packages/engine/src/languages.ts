import { normalizeLanguage } from "@openstbench/language-policy";

const normalized = new Map<string | undefined, string>();

/** The code under which samples are scored together. It is empty where no target language is given. */
export function languageOf(targetLang: string | undefined): string {
  let language = normalized.get(targetLang);
  if (language === undefined) {
    language = normalizeLanguage(targetLang ?? "");
    normalized.set(targetLang, language);
  }
  return language;
}

/** What pairs a sample with its counterpart in another system. A test set may use one id in several languages. */
export const pairingKey = (id: string, targetLang: string | undefined) => `${languageOf(targetLang)}\n${id}`;
