import { readFileSync } from "node:fs";

/** The published order, for a checkpoint that has no `tokens.txt` beside it. */
const PUBLISHED_TOKENS = ["angry", "disgusted", "fearful", "happy", "neutral", "other", "sad", "surprised", "<unk>"];

/** One label per output of the classifier, and `undefined` for an output that `tokens.txt` switches off. */
export function readLabels(tokensFile: string | undefined): (string | undefined)[] {
  const text = tokensFile === undefined ? undefined : readFileSync(tokensFile, "utf8");
  const tokens = text?.trim().split(/\s*\n\s*/) ?? PUBLISHED_TOKENS;
  return tokens.map((token) => (token.startsWith("unuse") ? undefined : plainLabel(token)));
}

/** `生气/angry` and `<|ANGRY|>` are both `angry`. */
const plainLabel = (token: string) =>
  token
    .slice(token.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(/<\||\|>/g, "")
    .trim();

/** The softmax over the labels in use, and the top label, which on a tie is the first. */
export function classify(logits: Float32Array, labels: readonly (string | undefined)[]) {
  const used = labels.flatMap((label, i) => (label === undefined ? [] : [{ label, logit: logits[i]! }]));
  const top = used.reduce((best, candidate) => (candidate.logit > best.logit ? candidate : best));
  const total = used.reduce((sum, { logit }) => sum + Math.exp(logit - top.logit), 0);
  const probabilities = Object.fromEntries(
    used.map(({ label, logit }) => [label, Math.exp(logit - top.logit) / total]),
  );
  return { label: top.label, probabilities };
}
