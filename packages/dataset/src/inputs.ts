import type { AudioLike, Term, Warning } from "@openstbench/core";
import type { Field, Fields } from "@openstbench/core/internal";
import type { LatencySettings, TokenJoin } from "@openstbench/latency";
import type { ColumnName } from "./columns/names.ts";
import type { StatedColumns } from "./columns/stated.ts";

/**
 * Values for one field: the path of a file or folder, `-` for standard input, a list in memory, or an object from
 * id to value. A string is always a path, never a sentence. `null` in a list is a sample without that value.
 */
export type Input<Item = string> = string | readonly (Item | null | undefined)[] | { readonly [id: string]: Item };

/** One system's output. Inputs with the same name are one system. */
export type NamedInput<Item = string> = { readonly name?: string; readonly input: Input<Item> };

/** What one item of an input may be, by the kind of its field. */
type Items = { text: string; label: string; terms: TermsCell } & Record<"texts" | "labels", string | readonly string[]>;

type TermsCell = string | readonly (Term | string)[] | Readonly<Record<string, string | readonly string[]>>;

/** Audio may also be one clip, or the `file:` URL of a file or folder. */
type Clips = Input<AudioLike> | AudioLike;

type InputFor<Row> = Row extends { kind: "clip"; owner: infer Owner }
  ? Owner extends "system"
    ? readonly { readonly name?: string; readonly input: Clips }[]
    : Clips
  : Row extends { kind: infer Kind extends keyof Items; owner: infer Owner }
    ? Owner extends "system"
      ? readonly NamedInput<Items[Kind]>[]
      : Kind extends "texts"
        ? readonly Input<Items[Kind]>[]
        : Input<Items[Kind]>
    : string;

type KeyOf<Row> = Row extends { input: { key: infer Key extends string } } ? Key : never;

/**
 * The test set is `source`, `references`, `sourceAudio`, `speakerAudio`, `emotion`, `events` and `terms`, and the
 * systems are `hypotheses`, `asrTexts` and `targetAudio`, each a list of `{ name, input }`.
 *
 * `references` has one input per reference translation, and an item may itself be the list of one sample's references.
 * `sourceLang` and `targetLang` are for the samples whose manifest row names no language.
 */
export type DatasetInputs = { readonly [Name in keyof Fields as KeyOf<Fields[Name]>]?: InputFor<Fields[Name]> } & {
  /** A table with a row per sample: CSV, TSV, JSONL, JSON, xlsx, Parquet, or a tool's own format. With `layout`, the download. */
  readonly manifest?: string;
  /** The data set that `manifest` is a download of, such as `mslt` or `fleurs`, or `audiofolder` or `parquet`. */
  readonly layout?: string;
  /** Which split of the download to read. It is needed where there are several. */
  readonly split?: string;
  /** Keeps the first so many samples. Each other input covers either the whole test set or just those. */
  readonly limit?: number;
  /** From the data set's emotion or event label to the model's class, over the layout's table. `null` leaves it out. */
  readonly labels?: Readonly<Record<string, string | null>>;
  /** Reads tags such as `[laugh]` and emoji in the source text as events, and takes them out of the text. */
  readonly inlineEvents?: boolean;
  /** Where the clips go that a download holds within larger files. Default: in the cache's folder. */
  readonly clipFolder?: string;
  /** The samples' ids, in the order of the inputs that have none. */
  readonly ids?: Input<string | number>;
  /** The encoding of the files that are not UTF-8 and have no byte-order mark. By default it is guessed. */
  readonly encoding?: string;
  /**
   * Which column of the tables holds a field, as in `{ reference: "Gold" }`. No other loose name is then taken for it.
   * Several titles are several references, a system each, or the names that the field has in different tables.
   */
  readonly columns?: { readonly [Name in ColumnName]?: string | readonly string[] };
  /** Pairs inputs whose samples have no name in common in their own order. By default they are refused. */
  readonly pairInOrder?: boolean;
  /**
   * Where a system's text and the test set are both subtitles, gives each sample the cues that are shown at its time,
   * however many there are. It is for the subtitle metrics: for BLEU and its like, a resegmenter makes the fairer cut.
   */
  readonly pairByTime?: boolean;
  /** A file of terms and their translations. Each sample gets, as `terms`, those that its source holds. */
  readonly glossary?: string;
};

/** A file or folder of one system. Inputs with the same name are one system. */
export type NamedPath = { readonly name?: string; readonly input: string };

export type LogInputs = {
  /** Streaming logs, or folders that hold an `instances.log`. Each one's format is told from its content. */
  readonly logs?: readonly NamedPath[];
  /** A system's speech for whole recordings, on the source's time line: a file or a folder. `score()` cuts it. */
  readonly tracks?: readonly NamedPath[];
  /** The segmentation of long recordings. All output for them is then cut into the references' sentences. */
  readonly segments?: string;
  /** The cut that quality metrics see. By default `soft` for a log, `min-wer` for text, and our own for speech. */
  readonly resegmenter?: "soft" | "min-wer";
  /** The version of mweralign whose minimum-WER cut is made. */
  readonly mweralign?: LatencySettings["mweralign"];
  /** The unit in which long recordings are cut. By default the one that our own logs were recorded with. */
  readonly latencyUnit?: LatencySettings["unit"];
  /** Folders with a TextGrid for each clip of a system's speech, for the SpeechAlign metrics. */
  readonly textGrids?: readonly NamedPath[];
  /** Removes the `</s>` that ends each output in a log of SimulEval 1.0. */
  readonly stripEos?: boolean;
  /** How the tokens of a simulstream log are joined. By default it is told from them. */
  readonly tokenJoin?: TokenJoin;
};

/** All that `loadInputs` reads: a test set and outputs, and also streaming logs and long recordings. */
export type ScoreInputs = DatasetInputs & LogInputs;

/** One input, with the field that it was given for. */
export type GivenInput = NamedInput<unknown> & { readonly field: Field };

/** What every reader is handed. Warnings are added to the list. */
export type Reading = Pick<DatasetInputs, "encoding" | "pairInOrder" | "pairByTime" | "limit"> & {
  readonly columns?: StatedColumns;
  /** The field that a file was given for, whose name then heads it even where it would head no other. */
  readonly givenFor?: ColumnName;
  /** Stands in for the content of a log that is yet to be written. */
  readonly logText?: string | undefined;
  readonly warnings: Warning[];
};
