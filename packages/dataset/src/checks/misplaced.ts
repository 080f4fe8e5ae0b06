// Asks whether outputs resemble their own references more than those of other samples.
import type { Sample, Warning } from "@openstbench/core";
import { quote } from "../wording.ts";
import { type Probe, probesFrom, resemblance } from "./resemblance.ts";
import type { Texts } from "./texts.ts";

/** A set of this size is compared in whole, which finds even two swapped lines. */
const MOST_PROBES = 300;
/** A larger one first gets a quick look, and for sound input that is all. */
const FIRST_PROBES = 64;
const DECOYS = 5;

/** A text with fewer pieces, such as "Thank you.", resembles others by chance. */
const FEWEST_PIECES = 7;
/** One with fewer than these can be put rightly in wholly other words. */
const LONG_PIECES = 14;

/** Resemblance is about 0.5 for a translation and its reference, and 0.03 for unrelated lines. */
const FAINT = 0.15;
const GOOD = 0.3;
/** By how much an output must fit another place better than its own, and than that place's output does. */
const PLAIN_MARGIN = 0.25;

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

type Verdict = Probe & {
  /** Its resemblance to its own reference. */
  readonly own: number;
  /** No more like its own reference than like most others. At least half of all misplaced outputs are. */
  readonly isLost: boolean;
};

type Sign = { readonly sign: string; readonly samples?: string[] };

/** Not evenly spaced, as that could step over every fifth line. */
const scattered = (samples: readonly Sample[], most: number) =>
  samples.length <= most
    ? samples
    : Array.from({ length: most }, (_, step) => samples[Math.floor(((step * GOLDEN_RATIO) % 1) * samples.length)]!);

const decoysOf = (probes: readonly Probe[], index: number) =>
  Array.from({ length: Math.min(DECOYS, probes.length - 1) }, (_, step) => probes[(index + step + 1) % probes.length]!);

const isLong = ({ pieces, references }: Probe) => Math.min(pieces.length, references[0]!.length) >= LONG_PIECES;

function verdictsOn(samples: readonly Sample[], texts: Texts): Verdict[] {
  const probes = probesFrom(samples, texts).filter(
    ({ pieces, references }) => Math.min(pieces.length, references[0]!.length) >= FEWEST_PIECES,
  );
  return probes.map((probe, index) => {
    const own = resemblance(probe, probe);
    const decoys = own < FAINT ? decoysOf(probes, index) : [];
    const rivals = decoys.filter((decoy) => own === 0 || resemblance(probe, decoy) >= own);
    return { ...probe, own, isLost: rivals.length > decoys.length / 2 };
  });
}

/** Outputs that plainly fit each other's references. Both ends of an exchange fit badly, so only the worst are tried. */
function exchanged(verdicts: readonly Verdict[]): Sign | undefined {
  const lost = verdicts.filter(({ isLost }) => isLost).length;
  const worst = verdicts.toSorted((a, b) => a.own - b.own).slice(0, Math.min(40, 6 + 2 * lost));
  const homes = new Map<Verdict, Verdict>();
  for (const stray of worst) {
    // Where a source recurs with another wording of its reference, the output there fits that wording just as well.
    const home = worst.find(
      (other) => other !== stray && resemblance(stray, other) > Math.max(stray.own, other.own) + PLAIN_MARGIN,
    );
    if (home !== undefined) homes.set(stray, home);
  }
  // One stray may be a sentence that was cut in the wrong place. It counts if the output that it displaces is one too.
  const strays = verdicts.filter((verdict) => homes.has(verdict));
  const first = strays.find((stray) => homes.has(homes.get(stray)!));
  if (first === undefined) return undefined;
  const sign = `at least ${strays.length} fit another sample's reference, as ${quote(first.id)} fits that of ${quote(homes.get(first)!.id)}`;
  return { sign, samples: strays.map(({ id }) => id) };
}

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

function unrelated(verdicts: readonly Verdict[]): Sign | undefined {
  const own = mean(verdicts.map((verdict) => verdict.own));
  if (verdicts.length < DECOYS || own >= FAINT) return undefined;
  const chance = mean(
    verdicts.flatMap((it, index) => decoysOf(verdicts, index).map((decoy) => resemblance(it, decoy))),
  );
  if (own >= 1.5 * chance + 0.015) return undefined;
  return { sign: "they are no more like their own references than like those of other samples" };
}

/**
 * In a large set the place where an output belongs is seldom among the probes. But real systems lose under 3 % of their
 * outputs, and a fifth out of place loses over 10 %. A very weak system loses as many, but then the rest are not good.
 */
function partlyUnrelated(verdicts: readonly Verdict[]): Sign | undefined {
  const long = verdicts.filter(isLong);
  const lost = long.filter(({ isLost }) => isLost).map(({ id }) => id);
  const good = long.filter(({ own }) => own > GOOD).length;
  if (lost.length < 3 + 0.055 * long.length || good < 0.6 * (long.length - 2 * lost.length)) return undefined;
  const sign = `${lost.length} of ${long.length} that were compared are no more like their own reference than like others`;
  return { sign, samples: lost };
}

/** `samples` have one target language. */
export function misplaced(samples: readonly Sample[], texts: Texts, namesLanguage: boolean): Warning[] {
  if (samples.length > MOST_PROBES) {
    const first = verdictsOn(scattered(samples, FIRST_PROBES), texts);
    if (first.length > FIRST_PROBES / 2 && first.filter(({ isLost }) => isLost).length < 3) return [];
  }
  const verdicts = verdictsOn(scattered(samples, MOST_PROBES), texts);
  const found = unrelated(verdicts) ?? exchanged(verdicts) ?? partlyUnrelated(verdicts);
  if (found === undefined) return [];
  const { sign, ...where } = found;
  const { targetLang } = samples[0]!;
  const language = namesLanguage && targetLang !== undefined ? ` in ${quote(targetLang)}` : "";
  const message = `${texts.title}${language} look out of place: ${sign}. Check that they are for this test set and in its order, or give both sides ids.`;
  return [{ code: "outputs-unlike-references", message, ...where }];
}
