import type { Sample, System, Warning } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { quote } from "../wording.ts";
import { copies } from "./copies.ts";
import { damaged } from "./damage.ts";
import { withMarkup } from "./markup.ts";
import { misplaced } from "./misplaced.ts";
import { missingClips } from "./missing-clips.ts";
import { notSentences } from "./not-sentences.ts";
import { wrongScript } from "./scripts.ts";
import { shifted } from "./shift.ts";
import { withSpecialTokens } from "./special-tokens.ts";
import { speltOtherwise } from "./spelling.ts";
import { probed, type Texts } from "./texts.ts";
import { tokenised } from "./tokenised.ts";

const PROBES = 100;
const CHECKED_REFERENCES = 4;

/** The kinds of text that `samples` have. */
function textsIn(samples: readonly Sample[], owner: string): Texts[] {
  const references = Array.from({ length: CHECKED_REFERENCES }, (_, set): Texts => {
    const title = set === 0 ? "The references" : `The references of set ${set + 1}`;
    return { role: "reference", title, of: (sample) => sample.references?.[set] };
  });
  const all: Texts[] = [
    { role: "source", title: "The sources", of: (sample) => sample.source },
    ...references,
    { role: "output", title: `The hypotheses${owner}`, of: (sample) => sample.hypothesis },
    { role: "output", title: `The transcripts${owner}`, of: (sample) => sample.asrText },
  ];
  return all.filter(({ of }) => samples.some(of));
}

const orElse = (warnings: Warning[], next: () => Warning[]) => (warnings.length > 0 ? warnings : next());

/** Warnings for inputs that can be scored, but probably not as their owner meant. No text is ever changed. */
export function findMistakes({ name, samples }: System, isOneOfMany: boolean): Warning[] {
  const owner = isOneOfMany ? ` of ${quote(name)}` : "";
  const some = probed(samples, PROBES);
  const present = textsIn(some, owner);
  // Paths and printed lists would set off other checks too, whose advice would mislead.
  const strays = present.map((texts) => notSentences(some, texts));
  const sentences = present.filter((_, index) => strays[index]!.length === 0);
  const scored = sentences.filter(({ role }) => role !== "source");
  const outputs = scored.filter(({ role }) => role === "output");

  const copied = copies(samples, owner);
  const languages = [...groupedBy(samples, ({ targetLang }) => targetLang).values()];
  // Text that was never translated is in another script and unlike its references, and saying so adds nothing.
  const isUntranslated = copied.some(({ code }) => code === "hypothesis-is-source");
  const hasReferences = scored[0]?.role === "reference";
  const inTargetLanguage = scored.filter(({ role }) => role === "reference" || !(isUntranslated && hasReferences));
  const scripts = languages.map((own) => wrongScript(own, inTargetLanguage));
  const isComparable = hasReferences && !isUntranslated;
  const outOfPlace = (texts: Texts) =>
    languages.flatMap((own, index) =>
      isComparable && !scripts[index]?.isForeign ? misplaced(own, texts, languages.length > 1) : [],
    );
  return [
    ...missingClips(samples),
    ...copied,
    ...strays.flat(),
    ...scripts.flatMap((found) => found?.warning ?? []),
    ...outputs.flatMap((texts) => orElse(shifted(samples, texts), () => outOfPlace(texts))),
    ...sentences.flatMap((texts) => [
      ...orElse(withMarkup(samples, texts), () => withSpecialTokens(some, texts)),
      ...damaged(samples, texts),
    ]),
    ...scored.flatMap((texts) => [...tokenised(some, texts), ...speltOtherwise(samples, texts, scored)]),
  ];
}
