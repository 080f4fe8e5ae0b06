export { type LanguagePolicy, languagePolicy, normalizeLanguage } from "./policy.ts";
export { expectedScripts } from "./scripts.ts";
