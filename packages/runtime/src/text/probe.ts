import type { Answers } from "../model/device-proof.ts";
import type { Rater, Triple } from "./scorer.ts";

const SOURCE = "The train to the coast leaves at seven, and the ferry waits for it even when it is late.";
const REFERENCE = "Der Zug zur Küste fährt um sieben, und die Fähre wartet auf ihn, auch wenn er verspätet ist.";

/** Of unlike lengths, so that a batch has padding, and of unlike quality, so that not all scores are near zero. */
export const PROBE_TRIPLES: readonly Triple[] = [
  { source: SOURCE, reference: REFERENCE, hypothesis: REFERENCE },
  { source: SOURCE, reference: REFERENCE, hypothesis: "Das Schiff fährt morgen nicht." },
  { source: "Thank you.", reference: "Danke.", hypothesis: "Vielen Dank." },
];

export async function probeRater(rater: Rater): Promise<Answers> {
  const triples = PROBE_TRIPLES.map((triple) => (rater.readsReferences ? triple : { ...triple, reference: undefined }));
  return { scores: (await rater.rate(triples, () => {})).map(({ score }) => score) };
}
