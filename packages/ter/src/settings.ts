import { formatSignature, OptionError } from "@openstbench/core";
import { checkOptions, FLAG, LANGUAGE } from "@openstbench/core/internal";

const REVISION = 1;

/** sacreBLEU's settings of TER, with its defaults. */
export type TerOptions = {
  /** By default both sides are lower-cased. */
  readonly caseSensitive?: boolean;
  /** Sets punctuation apart from words and resolves XML entities. */
  readonly normalized?: boolean;
  /** Removes `. , ? : ; ! " ( )`. */
  readonly noPunct?: boolean;
  /** Extends `normalized` to Chinese characters, and both that and `noPunct` to CJK punctuation. */
  readonly asianSupport?: boolean;
  /** Never moves the score. It brings a warning where the language has no spaces to count words by. */
  readonly targetLang?: string;
};

export type Settings = Required<Omit<TerOptions, "targetLang">>;

export function settingsFrom(options: TerOptions): Settings {
  const rules = { caseSensitive: FLAG, normalized: FLAG, noPunct: FLAG, asianSupport: FLAG, targetLang: LANGUAGE };
  checkOptions("TER", options, rules);
  const { caseSensitive = false, normalized = false, noPunct = false, asianSupport = false } = options;
  if (asianSupport && !normalized && !noPunct) {
    throw new OptionError({
      problem: '"asianSupport" has no effect on TER by itself',
      remedy: 'Set "normalized" too, which makes each Chinese character a word.',
    });
  }
  return { caseSensitive, normalized, noPunct, asianSupport };
}

export function signatureOf(settings: Settings, nrefs?: number | "var"): string {
  const fields = {
    nrefs,
    case: settings.caseSensitive ? "mixed" : "lc",
    tok: "tercom",
    norm: settings.normalized,
    punct: !settings.noPunct,
    asian: settings.asianSupport,
  };
  return formatSignature("ter", fields, REVISION);
}
