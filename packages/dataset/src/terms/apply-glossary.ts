import { InputError, OptionError, type Term } from "@openstbench/core";
import { foldedTerm, groupedBy, optionWord, remembering } from "@openstbench/core/internal";
import type { Reading } from "../inputs.ts";
import { languageKey } from "../languages.ts";
import type { MutableSample } from "../mutable-sample.ts";
import { labelOf } from "../text-file.ts";
import { quoteSome } from "../wording.ts";
import { readGlossary } from "./glossary.ts";

const PREFIX_LENGTH = 4;

/** Finds the terms that a text holds by their first letters, since trying each of a large glossary's would be slow. */
function finder(terms: readonly Term[], spellingsOf: (term: Term) => readonly string[]): (text: string) => Term[] {
  const spellings = terms.flatMap((term) =>
    spellingsOf(term).map((spelling) => ({ term, spelling: foldedTerm(spelling) })),
  );
  const byPrefix = groupedBy(spellings, ({ spelling }) => spelling.slice(0, PREFIX_LENGTH));
  const lengths = [...new Set([...byPrefix.keys()].map(({ length }) => length))];
  return remembering((given) => {
    const text = foldedTerm(given);
    const found = new Set<Term>();
    for (let at = 0; at < text.length; at++)
      for (const length of lengths)
        for (const { term, spelling } of byPrefix.get(text.slice(at, at + length)) ?? [])
          if (text.startsWith(spelling, at)) found.add(term);
    return [...found];
  });
}

function termsDueIn(terms: readonly Term[]): (sample: MutableSample) => Term[] {
  const inSource = finder(terms, ({ source }) => [source!]);
  const inReference = finder(terms, ({ targets }) => targets);
  return ({ source, references = [] }) =>
    source === undefined ? inReference(references.join("\n")) : inSource(source);
}

function addTerms(samples: readonly MutableSample[], dueIn: (sample: MutableSample) => Term[]): void {
  for (const sample of samples.filter(({ absent }) => !absent?.terms)) {
    const { terms: own = [] } = sample;
    const isOwn = (term: Term) => own.some((it) => foldedTerm(it.source ?? "") === foldedTerm(term.source!));
    sample.terms = [...own, ...dueIn(sample).filter((term) => !isOwn(term))];
  }
}

const swapped = ({ source, targets }: Term): Term => ({ source: targets[0]!, targets: [source!] });

/** Gives each sample the glossary's terms that its source holds, or with no source text, that its references use. */
export async function applyGlossary(path: string, samples: readonly MutableSample[], reading: Reading): Promise<void> {
  const file = labelOf(path);
  if (samples.every(({ source, references }) => source === undefined && references === undefined)) {
    const problem = "a glossary needs the source text or the references, to tell which terms are due";
    throw new OptionError({ file, problem, remedy: `Give ${optionWord("source")} or ${optionWord("references")}.` });
  }
  const glossary = await readGlossary(path, reading);
  const targets = [...new Set(samples.flatMap(({ targetLang }) => targetLang ?? []))];
  if (!glossary.hasLanguages && new Set(targets.map(languageKey)).size > 1) {
    const problem = `it names no languages, and the samples have several: ${quoteSome(targets)}`;
    throw new InputError({ file, problem, remedy: "Give it a column for each language, headed by its code." });
  }
  let [straight, reversed] = [0, 0];
  for (const own of groupedBy(samples, ({ sourceLang, targetLang }) => `${sourceLang}\n${targetLang}`).values()) {
    const terms = glossary.termsFor(own[0]!);
    const dueIn = termsDueIn(terms);
    addTerms(own, dueIn);
    straight += new Set(own.flatMap(dueIn)).size;
    reversed += new Set(own.flatMap(termsDueIn(terms.map(swapped)))).size;
  }
  const order =
    "A term of the source comes first in it, and then its translation, unless the columns are headed by their languages' codes.";
  if (reversed > straight)
    reading.warnings.push({
      code: "glossary-reversed",
      message: `${file} fits the samples better with its columns swapped. ${order}`,
    });
  else if (straight === 0)
    reading.warnings.push({ code: "no-glossary-terms", message: `No sample holds a term of ${file}. ${order}` });
}
