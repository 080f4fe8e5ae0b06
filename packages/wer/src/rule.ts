import { OptionError, type SignatureFields } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import type { TextNorm } from "@openstbench/text-norm";
import { type Normalizer, normalizerFor } from "@openstbench/text-norm/internal";
import { convertsScript, defaultSplitter, type Splitter, splitterAsWritten, splitterBy, type Unit } from "./units.ts";

/** `normalize` is the older way to choose between two of the rules. */
export function chosenRule(unit: Unit, textNorm: TextNorm | undefined, normalize: boolean | undefined): TextNorm {
  if (textNorm === undefined) return normalize === false ? "none" : "openstbench";
  if (normalize === undefined || normalize === (textNorm !== "none")) return textNorm;
  throw new OptionError({
    problem: `${unit} got ${optionWord("textNorm", textNorm)}, and also ${normalize} for "normalize"`,
    remedy: 'Leave out "normalize".',
  });
}

type Rule = { readonly split: Splitter; readonly fields: SignatureFields; readonly normalizer?: Normalizer };

export function ruleFor(unit: Unit, rule: TextNorm, targetLang: string | undefined): Rule {
  if (rule === "none") return { split: splitterAsWritten(unit), fields: { norm: false, t2s: false } };
  if (rule === "openstbench") {
    return { split: defaultSplitter(unit, targetLang), fields: { norm: true, t2s: convertsScript(targetLang) } };
  }
  const normalizer = normalizerFor(rule, targetLang);
  return { split: splitterBy(unit, rule, normalizer), fields: { norm: normalizer.name }, normalizer };
}
