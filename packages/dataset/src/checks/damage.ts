import type { Sample, Warning } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { probesOf } from "../probes.ts";
import { quoteSome } from "../wording.ts";
import type { Texts } from "./texts.ts";

const PROBES = 300;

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

export function damaged(samples: readonly Sample[], { title, of }: Texts): Warning[] {
  if (!probesOf(samples.length, PROBES).some((index) => ANY_DAMAGE.test(of(samples[index]!) ?? ""))) return [];
  const suspects = samples.filter((sample) => ANY_DAMAGE.test(of(sample) ?? ""));
  return DAMAGE.flatMap(({ code, pattern, what }) => {
    const ids = suspects.filter((sample) => pattern.test(of(sample)!)).map(({ id }) => id);
    const message = `${title} hold ${what}, in ${counted(ids.length, "sample")}: ${quoteSome(ids)}. They are scored as they are.`;
    return ids.length === 0 ? [] : [{ code, message, samples: ids }];
  });
}
