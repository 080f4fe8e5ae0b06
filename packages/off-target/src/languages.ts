// What eld can be asked about each language.
import { remembering } from "@openstbench/core/internal";
import { expectedScripts, languagePolicy } from "@openstbench/language-policy";

/** eld's 60 languages, by the one script in which it knows each. */
const KNOWN: Readonly<Record<string, string>> = {
  Latin: "az ca cs da de en es et eu fi fr hr hu is it lt lv ms nl no pl pt ro sk sl sq sv tl tr vi yo",
  Cyrillic: "be bg ru sr uk",
  Arabic: "ar fa ku ur",
  Devanagari: "hi mr",
  Han: "ja zh",
  Armenian: "hy",
  Bengali: "bn",
  Ethiopic: "am",
  Georgian: "ka",
  Greek: "el",
  Gujarati: "gu",
  Gurmukhi: "pa",
  Hangul: "ko",
  Hebrew: "he",
  Kannada: "kn",
  Lao: "lo",
  Malayalam: "ml",
  Oriya: "or",
  Tamil: "ta",
  Telugu: "te",
  Thai: "th",
};

/** Languages that eld takes for each other, with what it calls them. It knows `hr` in Latin and `sr` in Cyrillic. */
const TWINS = [
  { languages: ["id", "ms"], answers: ["ms"] },
  { languages: ["bs", "hr", "sr"], answers: ["hr", "sr"] },
  { languages: ["da", "nn", "no"], answers: ["da", "no"] },
  { languages: ["hi", "mr"], answers: ["hi", "mr"] },
];

/** Codes that the language policy leaves as they are. eld's `ku` is Sorani, and not the Kurmanji that `ku` mostly means. */
const OTHER_CODES: Readonly<Record<string, string>> = { ckb: "ku", ku: "kmr", ory: "or", ori: "or", odia: "or" };

export function codeOf(spelling: string | undefined): string {
  const code = languagePolicy(spelling).whisperLanguage ?? "";
  return Object.hasOwn(OTHER_CODES, code) ? OTHER_CODES[code]! : code;
}

export const scriptOf = remembering((code: string) =>
  Object.keys(KNOWN).find((script) => KNOWN[script]!.split(" ").includes(code)),
);

/** A language that outputs can be checked for. */
export type Target = {
  readonly code: string;
  /** eld's answers that stand for it. */
  readonly answers: readonly string[];
  /** The scripts of those answers. */
  readonly scripts: readonly string[];
  /** The other languages that get the same answers. */
  readonly twins: readonly string[];
};

/** `undefined` where eld lacks the language, or lacks it in the script that `spelling` states. */
export function targetOf(spelling: string): Target | undefined {
  const code = codeOf(spelling);
  const group = TWINS.find(({ languages }) => languages.includes(code));
  const written = expectedScripts(spelling);
  const answers = (group?.answers ?? [code]).filter((answer) => {
    const script = scriptOf(answer);
    return script !== undefined && (written.length === 0 || written.includes(script));
  });
  if (answers.length === 0) return undefined;
  const twins = group?.languages.filter((other) => other !== code) ?? [];
  return { code, answers, scripts: [...new Set(answers.map((answer) => scriptOf(answer)!))], twins };
}
