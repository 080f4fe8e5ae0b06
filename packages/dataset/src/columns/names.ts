import { ALL_FIELDS, type Field } from "@openstbench/core/internal";

export type ColumnName = Field["column"] | "id" | "system";

const READABLE = new Map<string | undefined, Field>(ALL_FIELDS.flatMap((it) => (it.input ? [[it.column, it]] : [])));

/** The field that a column holds. `id` and `system` hold none. */
export const fieldOf = (column: string | undefined): Field | undefined => READABLE.get(column);

/** Whether a column holds something to score, as opposed to an id, a system's name or a language. */
export const isContent = (column: string | undefined): boolean => (fieldOf(column)?.kind ?? "language") !== "language";

const words = (names?: string) => names?.split(" ") ?? [];

/** The names under which each manifest column is recognised, its own first. */
export const COLUMN_NAMES = new Map<ColumnName, readonly string[]>([
  ["id", words("id sample_id utt_id uttid utterance_id segment_id seg_id sentence_id audio_id key uid idx index")],
  ["system", words("system system_name system_id sys")],
  ...[...READABLE.values()].map(({ column, aliases }) => [column, [column, ...words(aliases)]] as const),
]);

/** Further names that will do in a file that was given for that one column. */
export const generalNamesOf = (column: ColumnName): string[] => words(fieldOf(column)?.generalNames);

const GENERAL_NAMES = new Set([...COLUMN_NAMES.keys()].flatMap(generalNamesOf));

/** Names that tools use for different things. In a manifest each fills the first of its columns that is still lacking. */
export const AMBIGUOUS_NAMES: readonly (readonly [names: readonly string[], columns: readonly ColumnName[]])[] = [
  [["target_text"], ["hypothesis", "reference"]],
  [words("tgt_text tgt target translation"), ["reference", "hypothesis"]],
  [["sentence"], ["source"]],
  [generalNamesOf("source_audio"), ["source_audio", "target_audio"]],
];

/** `Target Audio`, `target-audio` and `targetAudio` are all `target_audio`. */
export function plainName(name: string): string {
  return name
    .slice(0, 200)
    .normalize("NFKC")
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");
}

/** The column that a header names beyond doubt. `reference_2` and `ref-B` are references too. */
export function columnNamed(header: string): ColumnName | undefined {
  const name = plainName(header);
  if (/^ref(erence)?(_?\d{1,3}|_[a-z])$/.test(name)) return "reference";
  return [...COLUMN_NAMES].find(([, names]) => names.includes(name))?.[0];
}

/** The index of the first of `names` that the header has, or -1. */
export function indexOfName(header: readonly string[], names: readonly string[]): number {
  const plain = header.map(plainName);
  return plain.indexOf(names.find((name) => plain.includes(name)) ?? "\0");
}

/** Whether a column says which document or recording a row is from. */
export const namesDocuments = (header: string): boolean =>
  /^(doc|document|talk|recording)(_?(id|name))?$/.test(plainName(header));

/** `Terms` is as likely a sample's text or id, so it does not show that a row is a header. */
export const isKnownName = (header: string): boolean =>
  ![undefined, "terms"].includes(columnNamed(header)) || GENERAL_NAMES.has(plainName(header));

/** `Source (EN)` without its remark. */
export const withoutRemark = (header: string): string => header.slice(0, 200).replace(/\([^()]*\)\s*$/, "");

/** Whether a cell shows that its row is a header: a field's name, Seamless's or NeMo's for it, or a system's column. */
export const isHeading = (cell: string): boolean =>
  isKnownName(withoutRemark(cell)) ||
  /^(ref|pred)_(tgt_)?(text|audio)$/.test(plainName(cell)) ||
  /^hyp(othesis)?_[a-z]\w*$/i.test(cell);
