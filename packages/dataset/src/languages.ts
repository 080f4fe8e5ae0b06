import type { Warning } from "@openstbench/core";
import { fieldsOfKind } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import type { DatasetInputs } from "./inputs.ts";
import type { MutableSample } from "./mutable-sample.ts";
import { quote } from "./wording.ts";

/** The same for every spelling of a language: `cs`, `ces_Latn` and `Czech`. Dari is apart, though Whisper has no code for it. */
export function languageKey(spelling: string): string {
  const { language, whisperLanguage } = languagePolicy(spelling);
  return language === "prs" ? language : (whisperLanguage ?? "");
}

/** Gives each spelling the one to use: the first that differs from it only in case, or is another code for its language. */
function respeller(): (own: string) => string {
  const chosen = new Map<string, string>();
  const isOtherCode = (a: string, b: string) =>
    languageKey(a) === languageKey(b) && languagePolicy(a).language !== languagePolicy(b).language;
  return (own) => {
    if (!chosen.has(own)) {
      const earlier = [...chosen.values()].find((it) => it.toLowerCase() === own.toLowerCase() || isOtherCode(it, own));
      chosen.set(own, earlier ?? own);
    }
    return chosen.get(own)!;
  };
}

/** Fills in the stated languages, and spells each language of the test set and the systems so that it is one group. */
export function applyLanguages(
  sets: readonly (readonly MutableSample[])[],
  inputs: DatasetInputs,
  warnings: Warning[],
) {
  for (const { name, column } of fieldsOfKind("language")) {
    const stated = inputs[name] || undefined;
    const respell = respeller();
    const written = new Set(sets.flatMap((samples) => [...new Set(samples.map((sample) => sample[name]))]));
    const spellings = [...written].flatMap((own) => (own === undefined ? [] : respell(own)));
    for (const samples of sets) {
      for (const sample of samples) {
        const language = sample[name] ?? stated;
        if (language !== undefined) sample[name] = respell(language);
      }
    }
    const other = stated && spellings.find((own) => languageKey(own) !== languageKey(stated));
    if (other) {
      const message = `Rows whose ${column} is ${quote(other)} keep it: ${quote(stated)} applies only to rows that have none.`;
      warnings.push({ code: "language-in-manifest", message });
    }
  }
}

/** A table that was given for one field may be meant for another task than its own, so there the option wins. */
export function overruledLanguage(
  file: string,
  column: string,
  own: readonly (string | undefined)[],
  stated: string,
): Warning[] {
  const other = [...new Set(own)].find((it) => it !== undefined && languageKey(it) !== languageKey(stated));
  if (other === undefined) return [];
  const message = `${file} has rows whose ${column} is ${quote(other)}, but all count as ${quote(stated)}, as was asked. Leave that out to use each row's own.`;
  return [{ code: "language-in-manifest", message }];
}
