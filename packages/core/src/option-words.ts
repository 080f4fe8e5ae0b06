// A message names an option as its reader would write it: as in code, unless a front end has words of its own.
// Ask for the word when the message is made, not when the module loads. A warning that is cached with statistics
// outlives its front end, so it must not use these.
import type { SampleField } from "./fields.ts";
import { remembering } from "./helpers.ts";

/** The options that messages name. The command line has a word for each. */
export type OptionName =
  | SampleField
  | "asrTexts"
  | "chunkMs"
  | "clipFolder"
  | "columns"
  | "encoding"
  | "glossary"
  | "hypotheses"
  | "inlineEvents"
  | "keepSilence"
  | "labels"
  | "latencyUnit"
  | "layout"
  | "limit"
  | "logs"
  | "manifest"
  | "metricOptions"
  | "models"
  | "pairByTime"
  | "normalizeAsr"
  | "pairInOrder"
  | "plugins"
  | "python"
  | "repairElapsed"
  | "resampleBy"
  | "resegmenter"
  | "segments"
  | "split"
  | "stripEos"
  | "textNorm"
  | "tokenJoin"
  | "tracks"
  | "allow"
  | "url"
  // What a program calls, and the command line has a command for.
  | "pull"
  | "startWorker";

export type OptionWords = { readonly [Name in OptionName]?: string };

type Value = string | true | readonly [key: string, value: string];

/** `now` gives the words of the work in hand, where those go before the process's. */
export const localWords: { now?: () => OptionWords | undefined } = {};

/** A browser has none. */
const environment = () => (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env ?? {};

/** Sets the words of this process. They are kept in the environment, so that its child processes speak alike. */
export function spellOptions(words: OptionWords): void {
  environment().OPENSTBENCH_OPTION_WORDS = String(new URLSearchParams(words));
}

// Parsed once, since a skip or a warning asks for a word for every sample.
const wordsIn = remembering((stated: string | undefined) => new URLSearchParams(stated));

/** The front end's word for an option, if there is a front end and it has one. */
export const frontEndWord = (name: OptionName): string | null =>
  localWords.now?.()?.[name] ?? wordsIn(environment().OPENSTBENCH_OPTION_WORDS).get(name);

export const isFlag = (name: OptionName): boolean => frontEndWord(name)?.[0] === "-";

const keyOf = (key: string) => (/^\w+$/.test(key) ? key : JSON.stringify(key));

/**
 * `optionWord("columns", ["id", "NAME"])` is `columns: { id: "NAME" }`, or for a flag `--column id=NAME`.
 * `inCode` replaces the former, where the functions that lead to one message spell the option differently.
 */
export function optionWord(name: OptionName, value?: Value, inCode?: string): string {
  const word = frontEndWord(name);
  if (word === null && inCode) return inCode;
  if (value === undefined) return word ?? `"${name}"`;
  if (isFlag(name)) return value === true ? word! : `${word} ${[value].flat().join("=")}`;
  const isEntry = typeof value === "object";
  return `${word ?? name}: ${isEntry ? `{ ${keyOf(value[0])}: ${JSON.stringify(value[1])} }` : JSON.stringify(value)}`;
}
