import { OptionError } from "@openstbench/core";

const SECRET_NAME = /key|token|secret|password/i;
/** Masking a shorter value, such as `1` or `true`, would garble the text. */
const SHORTEST_SECRET = 8;
/** A server may cut a key short, or escape some of it. So much of one is masked even without the rest. */
const SHORTEST_PART = 12;

/** Whether a flag or a query's parameter of this name holds a key: `--api-key` does, and `--max-tokens` does not. */
export const isSecretName = (name: string): boolean => /(key|token|secret|password|\bsig|signature)$/i.test(name);

/** The key in the first of these environment variables that is set. */
export function keyFrom(variables: readonly string[]): string {
  const variable = variables.find((name) => process.env[name]?.trim());
  if (variable === undefined) {
    throw new OptionError({
      problem: "there is no key",
      remedy: `Set the environment variable ${variables.join(" or ")}.`,
    });
  }
  const key = process.env[variable]!.trim();
  if (/^[!-~]+$/.test(key)) return key;
  const problem = `the key in ${variable} holds a space, a line break or a character outside ASCII`;
  throw new OptionError({ problem, remedy: "Copy it into the variable again." });
}

const spellingsOf = (key: string) => [key, encodeURIComponent(key)];

function partsOf(key: string): string[] {
  const count = Math.max(1, key.length - SHORTEST_PART + 1);
  return Array.from({ length: count }, (_, start) => key.slice(start, start + SHORTEST_PART));
}

/** For what a server or a program said, which may quote a key: masks `keys`, and the environment's secrets. */
export function withoutKeys(text: string, keys: readonly (string | undefined)[] = []): string {
  const inEnvironment = Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && value.trim().length >= SHORTEST_SECRET ? spellingsOf(value.trim()) : [],
  );
  const given = keys.flatMap((key) => (key ? spellingsOf(key).flatMap(partsOf) : []));
  const isSecret = new Uint8Array(text.length);
  for (const secret of new Set([...given, ...inEnvironment])) {
    for (let at = text.indexOf(secret); at !== -1; at = text.indexOf(secret, at + 1)) {
      isSecret.fill(1, at, at + secret.length);
    }
  }
  let masked = "";
  for (let from = 0; from !== -1; ) {
    const start = isSecret.indexOf(1, from);
    if (start === -1) return masked + text.slice(from);
    masked += `${text.slice(from, start)}***`;
    from = isSecret.indexOf(0, start);
  }
  return masked;
}
