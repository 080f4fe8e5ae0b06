// Settles which split and languages of a download are meant. The only one there is need not be named.

import { OptionError } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import { languageKey } from "../languages.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Request } from "./download.ts";

const FACETS = { split: "split", sourceLang: "source language", targetLang: "target language" } as const;

type Facet = keyof typeof FACETS;

/** FLEURS has 102 languages, and whoever misspelt one needs to see the right spelling. */
const MOST_LISTED = 110;

const folded = (name: string) => name.toLowerCase().replaceAll("_", "-");

/** The script that a code's region or script implies: `zh-TW` is not `cmn_hans_cn`. A bare language has none. */
function scriptOf(code: string): string | undefined {
  const subtags = /^[a-z]{2,3}((?:-[a-z]{4})?(?:-[a-z]{2})?)$/.exec(folded(code))?.[1];
  return subtags ? new Intl.Locale(folded(code)).maximize().script : undefined;
}

function fitting(facet: Facet, stated: string, names: readonly string[]): string[] {
  const exact = names.filter((name) => folded(name) === folded(stated));
  if (exact.length > 0 || facet === "split") return exact;
  const scripts = (name: string) => new Set([scriptOf(name), scriptOf(stated)].filter(Boolean));
  return names.filter((name) => languageKey(name) === languageKey(stated) && scripts(name).size < 2);
}

/** The parts of a download that have what was asked for, facet after facet. */
export function choose<Name extends Facet, Part extends Readonly<Record<Name, string>>>(
  request: Request,
  parts: readonly Part[],
  ...facets: Name[]
): Part[] {
  let kept = [...parts];
  for (const facet of facets) {
    const names = [...new Set<string>(kept.map((part) => part[facet]))].sort();
    const stated = request[facet] || undefined;
    const meant = stated === undefined ? names : fitting(facet, stated, names);
    if (meant.length !== 1) {
      const noun = FACETS[facet];
      const problem = meant.length === 0 ? `found no ${noun} ${quote(stated ?? "")}` : `found more than one ${noun}`;
      const remedy = `Set ${optionWord(facet)} to one of ${quoteSome(meant.length === 0 ? names : meant, MOST_LISTED)}.`;
      throw new OptionError({ file: request.path, problem, remedy });
    }
    kept = kept.filter((part) => part[facet] === meant[0]);
  }
  return kept;
}

export function checkNoSplit({ path, split }: Request): void {
  if (split === undefined) return;
  const problem = `found no split ${quote(split)}: this download has no splits`;
  throw new OptionError({ file: path, problem, remedy: `Leave out ${optionWord("split")}.` });
}

/** The columns for the languages of the chosen part, as the user spelt them or else as plain codes. */
export const languagesOf = (request: Request, part: Readonly<Record<"sourceLang" | "targetLang", string>>) => ({
  source_lang: request.sourceLang || normalizeLanguage(part.sourceLang),
  target_lang: request.targetLang || normalizeLanguage(part.targetLang),
});
