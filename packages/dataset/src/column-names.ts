/** The names under which each manifest column is recognised, its own first. */
export const COLUMN_NAMES = {
  id: "id sample_id utt_id uttid utterance_id segment_id seg_id sentence_id audio_id key uid idx index".split(" "),
  system: "system system_name system_id sys".split(" "),
  source: "source src source_text src_text source_sentence sources".split(" "),
  reference: "reference ref references refs reference_text ref_text reference_translation gold".split(" "),
  hypothesis:
    "hypothesis hyp mt hypotheses hyps hypo hypothesis_text hyp_text prediction predictions pred output system_output mt_output machine_translation".split(
      " ",
    ),
  asr_text: "asr_text asr asr_transcript asr_output".split(" "),
  source_audio:
    "source_audio src_audio source_wav src_wav source_audio_path src_audio_path source_audio_file source_speech".split(
      " ",
    ),
  target_audio:
    "target_audio tgt_audio target_wav tgt_wav target_audio_path tgt_audio_path target_audio_file target_speech predicted_audio pred_audio hyp_audio output_audio".split(
      " ",
    ),
  emotion: "emotion emotions emotion_label reference_label reference_labels".split(" "),
  events: "events event event_tags reference_tags".split(" "),
  source_lang: "source_lang src_lang source_language src_language".split(" "),
  target_lang: "target_lang tgt_lang target_language tgt_language".split(" "),
};

export type ColumnName = keyof typeof COLUMN_NAMES;

const TARGET_NAMES = ["tgt_text", "tgt", "target", "translation"];
const AUDIO_NAMES = "audio path file wav mp3 audio_path wav_path audio_file audio_filepath file_name filename".split(
  " ",
);
const TEXT_NAMES = ["text", "sentence"];

/** Names that tools use for different things. In a manifest each fills the first of its columns that is still lacking. */
export const AMBIGUOUS_NAMES: readonly (readonly [names: readonly string[], columns: readonly ColumnName[]])[] = [
  [["target_text"], ["hypothesis", "reference"]],
  [TARGET_NAMES, ["reference", "hypothesis"]],
  [["sentence"], ["source"]],
  [AUDIO_NAMES, ["source_audio", "target_audio"]],
];

/** Further names that will do in a file that was given for that one column. */
export const GENERAL_NAMES: Partial<Record<ColumnName, readonly string[]>> = {
  source: TEXT_NAMES,
  reference: [...TARGET_NAMES, ...TEXT_NAMES, "target_text"],
  hypothesis: ["target_text", "translation", "text", "tgt_text", "tgt", "target", "sentence"],
  asr_text: ["transcript", "transcription", ...TEXT_NAMES],
  source_audio: AUDIO_NAMES,
  target_audio: AUDIO_NAMES,
  emotion: ["label", "class", "reference"],
  events: ["tags", "labels", "label", "classes"],
};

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
  return (Object.keys(COLUMN_NAMES) as ColumnName[]).find((column) => COLUMN_NAMES[column].includes(name));
}

export function isKnownName(header: string): boolean {
  const name = plainName(header);
  return columnNamed(header) !== undefined || Object.values(GENERAL_NAMES).some((names) => names.includes(name));
}

/** `Source (EN)` without its remark. */
export const withoutRemark = (header: string): string => header.slice(0, 200).replace(/\([^()]*\)\s*$/, "");

/** Whether a cell shows that its row is a header. */
export const isHeading = (cell: string): boolean =>
  isKnownName(withoutRemark(cell)) || /^hyp(othesis)?_[a-z]\w*$/i.test(cell);
