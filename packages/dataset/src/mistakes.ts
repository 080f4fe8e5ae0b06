import type { Sample, System, Warning } from "@openstbench/core";
import { counted, fieldsOfKind, groupedBy } from "@openstbench/core/internal";
import { probesOf } from "./probes.ts";
import { scriptMismatch } from "./scripts.ts";
import { findShift } from "./shift.ts";
import { quote, quoteSome } from "./wording.ts";

const PROBES = 100;

/** One kind of text in a system's samples. `title` begins a sentence about it. */
type Texts = { readonly title: string; readonly of: (sample: Sample) => string | undefined };

/** Warnings for inputs that can be scored, but probably not as their owner meant. No text is ever changed. */
export function findMistakes({ name, samples }: System, isOneOfMany: boolean): Warning[] {
  const owner = isOneOfMany ? ` of ${quote(name)}` : "";
  const references: Texts = { title: "The references", of: (sample) => sample.references?.[0] };
  const hypotheses: Texts = { title: `The hypotheses${owner}`, of: (sample) => sample.hypothesis };
  const transcripts: Texts = { title: `The transcripts${owner}`, of: (sample) => sample.asrText };
  const probed = probesOf(samples.length, PROBES).map((index) => samples[index]!);
  const present = [references, hypotheses, transcripts].filter(({ of }) => probed.some(of));
  const outputs = present.filter((texts) => texts !== references);
  return [
    ...missingClips(samples),
    ...copies(samples, owner),
    ...wrongScripts(samples, present),
    ...outputs.flatMap((texts) => shifted(samples, texts)),
    ...present.flatMap((texts) => [
      ...withMarkup(samples, texts),
      ...tokenised(probed, texts),
      ...damaged(samples, texts),
    ]),
  ];
}

function missingClips(samples: readonly Sample[]): Warning[] {
  const lacking = samples.filter(({ absent }) => absent !== undefined);
  return fieldsOfKind("clip").flatMap(({ name: field }) => {
    const own = lacking.filter(({ absent }) => absent![field]);
    if (own.length === 0) return [];
    const path = own[0]!.absent![field]!.reason.replace(/: no such file$/, "");
    const message = `Could not find ${own.length} of ${counted(samples.length, `${field.replace("Audio", "")} clip`)}, such as ${quote(path, 300)}.`;
    return [{ code: "missing-audio", message, samples: own.map(({ id }) => id) }];
  });
}

const COPIES: readonly { code: string; what: string; of: string; isCopy: (sample: Sample) => boolean | undefined }[] = [
  {
    code: "hypothesis-is-reference",
    what: "hypotheses",
    of: "reference",
    isCopy: ({ hypothesis, references }) => (hypothesis ? references?.includes(hypothesis) : undefined),
  },
  {
    code: "hypothesis-is-source",
    what: "hypotheses",
    of: "source",
    isCopy: ({ hypothesis, source }) => (hypothesis && source ? hypothesis === source : undefined),
  },
  {
    code: "target-audio-is-source",
    what: "target clips",
    of: "source clip",
    isCopy: ({ targetAudio, sourceAudio }) => (targetAudio && sourceAudio ? targetAudio === sourceAudio : undefined),
  },
];

function copies(samples: readonly Sample[], owner: string): Warning[] {
  return COPIES.flatMap(({ code, what, of, isCopy }) => {
    const verdicts = samples.map(isCopy).filter((verdict) => verdict !== undefined);
    const copied = verdicts.filter(Boolean).length;
    const message = `${copied} of ${verdicts.length} ${what}${owner} are the same as their ${of}. Check that the right file was given.`;
    return copied > 0.8 * verdicts.length ? [{ code, message }] : [];
  });
}

function wrongScripts(samples: readonly Sample[], present: readonly Texts[]): Warning[] {
  return [...groupedBy(samples, ({ targetLang }) => targetLang)].flatMap(([language, own]) => {
    const probed = probesOf(own.length, PROBES / 2).map((index) => own[index]!);
    // The first kind of text that disagrees is enough: if the references do, the language is wrong for all.
    for (const { title, of } of present) {
      const mismatch = scriptMismatch(probed.map((sample) => of(sample)?.slice(0, 100) ?? "").join(""), language);
      if (mismatch) return [{ code: "script-mismatch", message: `${title} are ${mismatch}` }];
    }
    return [];
  });
}

function shifted(samples: readonly Sample[], { title, of }: Texts): Warning[] {
  const shift = findShift(
    samples.length,
    (index) => samples[index] && of(samples[index]),
    (index) => samples[index]?.references?.[0],
  );
  if (shift === undefined) return [];
  const { index, offset } = shift;
  const { id } = samples[index]!;
  const neighbour = `${counted(Math.abs(offset), "line")} ${offset > 0 ? "below" : "above"}`;
  const message = `${title} look shifted from about line ${index + 1} (sample ${quote(id)}): each resembles the reference ${neighbour}. Look there for ${offset > 0 ? "a missing" : "an extra"} line.`;
  return [{ code: "shifted-lines", message, samples: [id] }];
}

const shareWith = (pattern: RegExp, texts: readonly string[]) =>
  texts.filter((text) => pattern.test(text)).length / texts.length;

/** Sentences may begin with a year or a name such as `G7`, but not nearly all, each with another. */
function beginWithOwnNumbers(texts: readonly string[]): boolean {
  const numbers = new Set(texts.flatMap((text) => /^(?=[!-~]{0,99}\d)[!-~]{1,100}(?= )/.exec(text) ?? []));
  return numbers.size > Math.max(2, 0.9 * texts.length);
}

const MARKUP: readonly { sign: string; isIn: (texts: readonly string[]) => boolean }[] = [
  { sign: "subtitle timings", isIn: (texts) => shareWith(/^[\d:.,]+ --> \d/, texts) > 0.1 },
  { sign: "SGML or XML tags", isIn: (texts) => shareWith(/^<seg[ >]/, texts) > 0.1 },
  { sign: "several columns, divided by tabs", isIn: (texts) => shareWith(/\t/, texts) > 0.8 },
  { sign: "a number or an id at the start of each line", isIn: beginWithOwnNumbers },
];

/** Markup runs through a whole file, so its first lines show it. Evenly spaced ones could miss every timing. */
function withMarkup(samples: readonly Sample[], { title, of }: Texts): Warning[] {
  const texts = samples.slice(0, 40).flatMap((sample) => of(sample) || []);
  const found = MARKUP.find(({ isIn }) => isIn(texts));
  if (found === undefined) return [];
  const message = `${title} hold ${found.sign}. All of it is scored as text: give only the sentences, or a table with a header.`;
  return [{ code: "markup-in-text", message }];
}

const TOKENISATIONS = [
  { pattern: /@@ |▁/, share: 0.2, sign: "they hold subword marks" },
  { pattern: /\S \.$| , /, share: 0.5, sign: "punctuation stands apart from its word" },
];

function tokenised(probed: readonly Sample[], { title, of }: Texts): Warning[] {
  const texts = probed.flatMap((sample) => of(sample) || []);
  const found = TOKENISATIONS.find(({ pattern, share }) => shareWith(pattern, texts) > share);
  if (found === undefined) return [];
  const message = `${title} look tokenised: ${found.sign}. Detokenise them, or the scores will not compare with published ones.`;
  return [{ code: "tokenised-text", message }];
}

const DAMAGE = [
  {
    code: "control-characters",
    // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
    pattern: /[\x00-\x08\x0e-\x1b]/,
    what: "control characters, such as a terminal's colour codes",
  },
  {
    code: "decomposed-accents",
    pattern: /[A-Za-z][\u0300-\u0303\u0308\u030a\u030c\u0327]|[\u3099\u309a\u1161-\u1175]/,
    what: "accents stored apart from their letters (NFD), which do not match composed ones",
  },
  {
    code: "garbled-text",
    pattern: /\u00c3[\u00a0-\u00bf\u0178]|\u00e2\u20ac|\ufffd/,
    what: "characters garbled by a wrong encoding",
  },
  { code: "html-entities", pattern: /&(quot|apos|amp|#39);/, what: "HTML escapes, such as &quot; for a quote" },
  {
    code: "spreadsheet-error",
    pattern: /^#(NAME\?|N\/A|REF!|VALUE!|ERROR!)$/,
    what: "a spreadsheet's error value in place of the text",
  },
];

const ANY_DAMAGE = new RegExp(DAMAGE.map(({ pattern }) => pattern.source).join("|"));

function damaged(samples: readonly Sample[], { title, of }: Texts): Warning[] {
  if (!probesOf(samples.length, 3 * PROBES).some((index) => ANY_DAMAGE.test(of(samples[index]!) ?? ""))) return [];
  const suspects = samples.filter((sample) => ANY_DAMAGE.test(of(sample) ?? ""));
  return DAMAGE.flatMap(({ code, pattern, what }) => {
    const ids = suspects.filter((sample) => pattern.test(of(sample)!)).map(({ id }) => id);
    const message = `${title} hold ${what}, in ${counted(ids.length, "sample")}: ${quoteSome(ids)}. They are scored as they are.`;
    return ids.length === 0 ? [] : [{ code, message, samples: ids }];
  });
}
