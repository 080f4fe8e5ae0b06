import type { Sample, Warning } from "@openstbench/core";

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

export function copies(samples: readonly Sample[], owner: string): Warning[] {
  return COPIES.flatMap(({ code, what, of, isCopy }) => {
    const verdicts = samples.map(isCopy).filter((verdict) => verdict !== undefined);
    const copied = verdicts.filter(Boolean).length;
    const message = `${copied} of ${verdicts.length} ${what}${owner} are the same as their ${of}. Check that the right file was given.`;
    return copied > 0.8 * verdicts.length ? [{ code, message }] : [];
  });
}
