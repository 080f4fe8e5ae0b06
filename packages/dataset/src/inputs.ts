import type { AudioInput, Warning } from "@openstbench/core";

/**
 * Values for one field: the path of a file or folder, `-` for standard input, a list in memory, or an object from
 * id to value. A string is always a path, never a sentence. `null` in a list is a sample without that value.
 */
export type Input<Item = string> = string | readonly (Item | null | undefined)[] | { readonly [id: string]: Item };

/** One system's output. Inputs with the same name are one system. */
export type NamedInput<Item = string> = { readonly name?: string; readonly input: Input<Item> };

export type DatasetInputs = {
  /** A table with a row per sample: CSV, TSV, JSONL, JSON or xlsx. */
  readonly manifest?: string;
  readonly source?: Input;
  /** One input per reference translation. An item may itself be the list of one sample's references. */
  readonly references?: readonly Input<string | readonly string[]>[];
  readonly hypotheses?: readonly NamedInput[];
  readonly asrTexts?: readonly NamedInput[];
  readonly sourceAudio?: Input<AudioInput>;
  readonly targetAudio?: readonly NamedInput<AudioInput>[];
  readonly emotion?: Input;
  readonly events?: Input<string | readonly string[]>;
  /** The samples' ids, in the order of the inputs that have none. */
  readonly ids?: Input<string | number>;
  /** For the samples whose manifest row names no language. */
  readonly sourceLang?: string;
  readonly targetLang?: string;
  /** The encoding of the files that are not UTF-8 and have no byte-order mark. By default it is guessed. */
  readonly encoding?: string;
};

/** What every reader is handed. Warnings are added to the list. */
export type Reading = { readonly encoding?: string | undefined; readonly warnings: Warning[] };
