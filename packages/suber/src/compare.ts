// Compares two whole files, and charges every edit to one cue, so that any division of the cues adds up to the whole.
import { type Cue, InputError, type Measured, type SubtitlePair, type Warning } from "@openstbench/core";
import { checkCues } from "@openstbench/subtitles/internal";
import { findEdits, SUBSTITUTED, UNPAIRED } from "@openstbench/tercom/internal";
import {
  DELETIONS,
  INSERTIONS,
  noCounts,
  REFERENCE_TOKENS,
  SHIFTS,
  SUBSTITUTIONS,
  type SuberStats,
  sumOf,
} from "./counts.ts";
import { endMsOf, partsOf } from "./parts.ts";
import type { Settings } from "./settings.ts";
import { cueTokenizer, isBreak, scoredLines } from "./tokens.ts";
import { SEARCH_LIMITED, warningsOf } from "./warnings.ts";

/** The tool's, and four times TER's. */
const BEAM_WIDTH = 100;

/** A day of speech at the fastest reading speed. It is checked before any tokenising. */
const MAX_FILE_CHARACTERS = 2_000_000;

/** Bounds memory, since the search takes 1,600 bytes a token. A two-hour film has under half as many. */
const MAX_PART_TOKENS = 100_000;

/** What one cue is charged with. */
export type Account = { readonly counts: number[]; readonly warnings: Warning[] };

export type Accounts = { readonly [Side in keyof SubtitlePair]: Map<Cue, Account> };

/** One file's tokens in one part. Each list has an item for each token. */
type Tokens = {
  readonly values: number[];
  readonly startsMs: number[];
  readonly endsMs: number[];
  readonly accounts: Account[];
};

function checkFile(cues: readonly Cue[], side: keyof SubtitlePair, settings: Settings): void {
  let characters = 0;
  for (const cue of checkCues(cues, `the ${side}`)) {
    for (const line of scoredLines(cue, settings)) characters += line.length;
  }
  if (characters <= MAX_FILE_CHARACTERS) return;
  throw new InputError({
    problem: `the ${side} has ${characters} characters, and SubER takes at most ${MAX_FILE_CHARACTERS}`,
    remedy: "Give a pair of files for each recording.",
    skipped: side === "reference" ? "source-too-long" : "too-long",
  });
}

function checkPart({ values, startsMs }: Tokens, side: keyof SubtitlePair): void {
  if (values.length <= MAX_PART_TOKENS) return;
  const stretch = `from ${startsMs[0]! / 1000} s on, the ${side} has ${values.length} tokens before the next gap in both files`;
  throw new InputError({
    problem: `${stretch}, and SubER takes at most ${MAX_PART_TOKENS}`,
    remedy: "Check the cues' times, or give a pair of files for each recording.",
    skipped: "too-long",
  });
}

/** Whether tokens that are shown together lie so far from the diagonal that the search cannot pair them. */
function overlapsBeyondBeam(hypothesis: Tokens, reference: Tokens): boolean {
  const slope = reference.values.length / hypothesis.values.length;
  let firstShown = 0;
  return hypothesis.startsMs.some((startMs, at) => {
    while ((reference.endsMs[firstShown] ?? Infinity) <= startMs) firstShown++;
    const startsInTime = (place: number) => (reference.startsMs[place] ?? Infinity) < hypothesis.endsMs[at]!;
    const diagonal = Math.floor((at + 1) * slope) - 1;
    return startsInTime(firstShown) && (firstShown < diagonal - BEAM_WIDTH || startsInTime(diagonal + BEAM_WIDTH));
  });
}

/** Insertions and shifts go to the hypothesis's cue, and the rest to the reference's. */
function chargeEdits(hypothesis: Tokens, reference: Tokens): void {
  const { words, shifted, alignment, gaveUp } = findEdits({
    hypothesis: hypothesis.values,
    reference: reference.values,
    beamWidth: BEAM_WIDTH,
    mayPair: (word, place) =>
      hypothesis.startsMs[word]! < reference.endsMs[place]! &&
      reference.startsMs[place]! < hypothesis.endsMs[word]! &&
      isBreak(hypothesis.values[word]!) === isBreak(reference.values[place]!),
  });
  const charge = ({ accounts, values }: Tokens, at: number, kind: number) =>
    accounts[at]!.counts[kind + Number(isBreak(values[at]!))]!++;

  for (const word of shifted) hypothesis.accounts[word]!.counts[SHIFTS]!++;
  for (let at = 0; at < words.length; at++) {
    if (alignment.hypothesisWrong[at] === UNPAIRED) charge(hypothesis, words[at]!, INSERTIONS);
  }
  for (let at = 0; at < reference.values.length; at++) {
    charge(reference, at, REFERENCE_TOKENS);
    if (alignment.referenceWrong[at] === UNPAIRED) charge(reference, at, DELETIONS);
    if (alignment.referenceWrong[at] === SUBSTITUTED) charge(reference, at, SUBSTITUTIONS);
  }
  if (gaveUp || overlapsBeyondBeam(hypothesis, reference)) {
    for (const { warnings } of new Set(reference.accounts)) warnings.push(SEARCH_LIMITED);
  }
}

export function compare(pair: SubtitlePair, settings: Settings): Accounts {
  checkFile(pair.reference, "reference", settings);
  checkFile(pair.hypothesis, "hypothesis", settings);
  const accounts: Accounts = { hypothesis: new Map(), reference: new Map() };
  const tokenize = cueTokenizer(settings);

  function tokensIn(part: SubtitlePair, side: keyof SubtitlePair): Tokens {
    const tokens: Tokens = { values: [], startsMs: [], endsMs: [], accounts: [] };
    for (const cue of part[side]) {
      const account = accounts[side].get(cue) ?? { counts: noCounts(), warnings: warningsOf(cue, settings) };
      accounts[side].set(cue, account);
      for (const value of tokenize(cue)) {
        tokens.values.push(value);
        tokens.startsMs.push(cue.startMs);
        tokens.endsMs.push(endMsOf(cue));
        tokens.accounts.push(account);
      }
    }
    checkPart(tokens, side);
    return tokens;
  }

  // Every part is checked before any is searched, so that a refusal comes at once.
  const parts = partsOf(pair).map((part) => [tokensIn(part, "hypothesis"), tokensIn(part, "reference")] as const);
  for (const [hypothesis, reference] of parts) chargeEdits(hypothesis, reference);
  return accounts;
}

/** The sum of the accounts of `cues`, which are some or all of those that were compared. */
export function totalOf(cues: SubtitlePair, accounts: Accounts): Required<Measured<SuberStats>> {
  const accountsOn = (side: keyof SubtitlePair) =>
    Array.from(new Set(checkCues(cues[side], `the ${side}`)), (cue) => {
      const account = accounts[side].get(cue);
      if (account) return account;
      throw new InputError({
        problem: `the ${side}'s cue at ${cue.startMs / 1000} s is not among the sample's wholeSubtitles`,
        remedy: "Give each sample the very cue objects that wholeSubtitles holds, and not copies.",
        skipped: "cue-not-found",
      });
    });
  const own = [...accountsOn("hypothesis"), ...accountsOn("reference")];
  return { stats: sumOf(own), warnings: [...new Set(own.flatMap(({ warnings }) => warnings))] };
}

/** Compares two whole files. */
export const measureWhole = (pair: SubtitlePair, settings: Settings) => totalOf(pair, compare(pair, settings));
