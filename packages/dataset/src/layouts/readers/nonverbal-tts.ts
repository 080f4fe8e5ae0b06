// deepvk/NonverbalTTS. Its transcripts mark each sound with an emoji, which is read with the other labels.
import { type LayoutReader, tableOfEntries } from "../download.ts";
import { PackedClip } from "../packed-clip.ts";
import { cellsByTitle } from "../tables.ts";
import { readSplit } from "./parquet.ts";

export const read: LayoutReader = async (request) => {
  const { file, header, rows, folder } = readSplit(request, "files such as default/test/0000.parquet");
  const { cell, text } = cellsByTitle(request, file, header, ["index", "audio", "Result"]);
  const entries = rows.map((row) => {
    const audio = cell(row, "audio");
    return {
      id: text(row, "index"),
      source_audio: audio instanceof PackedClip ? audio : text(row, "audio"),
      source: text(row, "Result"),
      emotion: text(row, "Emotion"),
      speaker: text(row, "speaker_id"),
      gender: text(row, "gender"),
      corpus: text(row, "data_name"),
    };
  });
  return { table: tableOfEntries(request, entries, { source_lang: "en" }), folder };
};
