import { OptionError } from "@openstbench/core";

const SECRET_NAME = /key|token|secret|password/i;
/** Masking a shorter value, such as `1` or `true`, would garble the text. */
const SHORTEST_SECRET = 8;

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

/** For what a server or a program said, which may quote a key: masks `keys`, and the environment's secrets. */
export function withoutKeys(text: string, keys: readonly (string | undefined)[] = []): string {
  const inEnvironment = Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && value.trim().length >= SHORTEST_SECRET ? value.trim() : [],
  );
  return [...keys, ...inEnvironment]
    .flatMap((key) => (key ? [key, encodeURIComponent(key)] : []))
    .sort((a, b) => b.length - a.length)
    .reduce((masked, key) => masked.replaceAll(key, "***"), text);
}
