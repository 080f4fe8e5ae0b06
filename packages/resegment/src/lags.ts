// How far a track runs behind its source, judged by the words that can belong to only one sentence.

/** A token, and when it was spoken. For a reference's, that is as far into its sentence's time as it is into its text. */
export type TimedToken = { readonly id: number; readonly atMs: number };

/** Of an interpreter, where the words do not tell. */
const USUAL_LAG_MS = 3000;
/** The median of this many outvotes words that are equal by chance. */
const ANCHORS_AROUND = 9;

function onlyOnce(tokens: readonly TimedToken[]): Map<number, TimedToken | undefined> {
  const byId = new Map<number, TimedToken | undefined>();
  for (const token of tokens) byId.set(token.id, byId.has(token.id) ? undefined : token);
  return byId;
}

/** When each token of the references should be heard. */
export function expectedTimes(references: readonly TimedToken[], heard: readonly TimedToken[]): number[] {
  const [inReferences, inHeard] = [onlyOnce(references), onlyOnce(heard)];
  const lagOf = ({ id, atMs }: TimedToken) => inReferences.get(id) && inHeard.get(id) && inHeard.get(id)!.atMs - atMs;
  const lags = references.flatMap((token) => lagOf(token) ?? []);
  let passed = 0;
  return references.map((token) => {
    const first = Math.max(0, Math.min(passed - (ANCHORS_AROUND >> 1), lags.length - ANCHORS_AROUND));
    if (lagOf(token) !== undefined) passed++;
    const around = lags.slice(first, first + ANCHORS_AROUND).sort((a, b) => a - b);
    return token.atMs + (around.length < 3 ? USUAL_LAG_MS : around[around.length >> 1]!);
  });
}
