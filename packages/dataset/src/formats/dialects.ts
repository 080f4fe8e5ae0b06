// Tables that a tool writes under column names of its own, which leave no doubt once the tool is known.
import { type ColumnName, plainName } from "../columns/names.ts";

export type Dialect = {
  /** The columns by which it is known. */
  readonly signs: readonly string[];
  readonly meanings: Readonly<Record<string, ColumnName>>;
  /** The tool never quotes a cell. With `backslash` it writes one before each quote, tab and backslash. */
  readonly quoting?: "none" | "backslash";
};

const COVOST: Omit<Dialect, "signs"> = {
  meanings: { path: "source_audio", sentence: "source", translation: "reference" },
  quoting: "backslash",
};

const NEMO = { audio_filepath: "source_audio", pred_text: "hypothesis", answer: "reference" } as const;

const DIALECTS: readonly Dialect[] = [
  { signs: ["path", "translation", "client_id"], ...COVOST },
  { signs: ["path", "translation", "split"], ...COVOST },
  // Common Voice, then fairseq's speech-to-text manifests, then Seamless's model-outputs.
  { signs: ["path", "sentence", "client_id"], meanings: { path: "source_audio" }, quoting: "none" },
  { signs: ["audio", "n_frames"], meanings: { audio: "source_audio", tgt_text: "reference" }, quoting: "backslash" },
  {
    signs: ["pred_tgt_text"],
    meanings: { ref_tgt_text: "reference", pred_tgt_text: "hypothesis", pred_tgt_audio: "target_audio" },
    quoting: "none",
  },
  { signs: ["pred_text"], meanings: NEMO },
  { signs: ["audio_filepath", "duration"], meanings: NEMO },
];

export function dialectOf(header: readonly string[] = []): Dialect | undefined {
  const names = header.map(plainName);
  return DIALECTS.find(({ signs }) => signs.every((sign) => names.includes(sign)));
}

export const isNemo = (header: readonly string[]): boolean => dialectOf(header)?.meanings === NEMO;
