import { remembering } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";

/** The code under which samples are scored together. It is empty where no target language is given. */
export const languageOf: (targetLang: string | undefined) => string = remembering(normalizeLanguage);

/** What pairs a sample with its counterpart in another system. A test set may use one id in several languages. */
export const pairingKey = (id: string, targetLang: string | undefined) => `${languageOf(targetLang)}\n${id}`;
