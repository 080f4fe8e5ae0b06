import type { Sample, Warning } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { quote } from "../wording.ts";
import type { Texts } from "./texts.ts";

/** `<pad>`, `[EOS]`, `__eng__`, and the language tags of Marian (`>>deu<<`), NLLB (`deu_Latn`) and mBART (`de_DE`). */
const TOKEN = /<[^\s<>]{1,40}>|\[[^\s[\]]{1,40}\]|__\w{2,20}__|>>\w{2,20}<<|\b[a-z]{2,3}_(?:[A-Z][a-z]{3}|[A-Z]{2})\b/;
const FIRST_TOKEN = new RegExp(`^(?:${TOKEN.source})`);
const LAST_TOKEN = new RegExp(`(?:${TOKEN.source})$`);

/** Tokens that cannot be a transcriber's note, such as `[Music]` or `<laugh>`. */
const OF_A_MODEL = /^[^<[]|^<[|｜]|^.\/?(?:s|[bes]o[st]|pad|cls|sep|end|sos\/eos|(?:start|end|begin)_\w+)\W$/i;

/** Any other token must recur as no sound does. */
const FEWEST_RECURRENCES = 5;

const tokensAround = (text: string) =>
  [LAST_TOKEN.exec(text.slice(-60).trimEnd()), FIRST_TOKEN.exec(text.slice(0, 60).trimStart())].flatMap(
    (match) => match?.[0] ?? [],
  );

/** The reader of the log has warned of this one, and has a flag that removes it. */
const isLoggedMarker = (token: string, { trace }: Sample) =>
  token === "</s>" && trace?.output.kind === "text" && trace.output.texts.at(-1)?.trim() === token;

/** A decoder's start, end or language token on most lines. */
export function withSpecialTokens(samples: readonly Sample[], { role, title, of }: Texts): Warning[] {
  const written = samples.filter(of);
  if (written.filter((sample) => /[<[_]/.test(of(sample)!)).length <= written.length / 2) return [];
  const lines = written.map((sample) => tokensAround(of(sample)!).filter((token) => !isLoggedMarker(token, sample)));
  const known = lines.flatMap((tokens) => tokens.find((token) => OF_A_MODEL.test(token)) ?? []);
  const isStray = ([token, uses]: [string, string[]]) =>
    uses.length >= Math.max(FEWEST_RECURRENCES, 0.8 * lines.length) &&
    !written.some(({ references }) => references?.some((reference) => reference.includes(token)));
  const others = role === "output" ? lines.flatMap((tokens) => [...new Set(tokens)]) : [];
  const token = known.length > lines.length / 2 ? known[0] : [...groupedBy(others, String)].find(isStray)?.[0];
  if (token === undefined) return [];
  const message = `${title} hold a model's special token, such as ${quote(token)}, on most lines. It is scored as text: remove it, or decode without special tokens.`;
  return [{ code: "special-tokens", message }];
}
