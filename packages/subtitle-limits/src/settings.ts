import { formatSignature, type Warning } from "@openstbench/core";
import { FLAG, LANGUAGE, POSITIVE, wholeNumber } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";

const REVISION = 1;

/** Each limit is IWSLT's for the language, unless it is given. */
export type SubtitleLimitsOptions = {
  /** Chooses the limits. In Japanese a half-width character counts a half, whatever the limit. */
  readonly targetLang?: string;
  /** Characters per second. */
  readonly maxCps?: number;
  /** Characters per line. */
  readonly maxCpl?: number;
  /** Lines per block. */
  readonly maxLpb?: number;
  /** Default `true`. With `false`, markup counts as characters and an empty cue as a good one, as in IWSLT's scorer. */
  readonly asShown?: boolean;
};

export const RULES = {
  targetLang: LANGUAGE,
  maxCps: POSITIVE,
  maxCpl: POSITIVE,
  maxLpb: wholeNumber(1, 100),
  asShown: FLAG,
};

export const LIMIT_OPTIONS = { cps: "maxCps", cpl: "maxCpl", lpb: "maxLpb" } as const;

export type Kind = keyof typeof LIMIT_OPTIONS;

/** TED's guidelines, which IWSLT follows but for Japanese and Chinese. */
const TED = { cps: 21, cpl: 42, lpb: 2 };

/** Those of the subtitling track of IWSLT 2026. */
const IWSLT = new Map([
  ["ar", TED],
  ["de", TED],
  ["es", TED],
  ["ja", { cps: 4, cpl: 13, lpb: 2 }],
  ["zh", { cps: 9, cpl: 16, lpb: 2 }],
]);

export type Settings = {
  readonly kind: Kind;
  readonly limit: number;
  readonly countsHalfWidth: boolean;
  readonly asShown: boolean;
  /** Says so where the limit is another language's. */
  readonly warnings: readonly Warning[];
};

function assumed(kind: Kind, language: string): Warning {
  const cause = language ? `IWSLT sets no limit for "${language}"` : "No target language was given";
  const limit = `${TED[kind]} characters per ${kind === "cps" ? "second" : "line"}`;
  const message = `${cause}, so the limit is ${limit}, as for Arabic, German and Spanish. Set "${LIMIT_OPTIONS[kind]}" to choose it.`;
  return { code: "limit-assumed", message };
}

export function settingsFrom(kind: Kind, options: SubtitleLimitsOptions): Settings {
  const language = normalizeLanguage(options.targetLang);
  const stated = options[LIMIT_OPTIONS[kind]] ?? IWSLT.get(language)?.[kind];
  // IWSLT gives its limit on lines for no language in particular.
  const isOfCharacters = kind !== "lpb";
  return {
    kind,
    limit: stated ?? TED[kind],
    countsHalfWidth: isOfCharacters && language === "ja",
    asShown: options.asShown ?? true,
    warnings: isOfCharacters && stated === undefined ? [assumed(kind, language)] : [],
  };
}

export function signatureOf({ kind, limit, countsHalfWidth, asShown }: Settings): string {
  const fields = { max: limit, halfwidth: countsHalfWidth || undefined, text: asShown ? "shown" : "written" };
  return formatSignature(`subtitle-${kind}`, fields, REVISION);
}
