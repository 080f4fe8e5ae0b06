// MCAE-SPPS, acted Mandarin. A name is the actor's digit, the emotion's digit and the sentence's number.
import { basename, dirname } from "node:path";
import { stemOf } from "../../folder.ts";
import { codedClips } from "../coded-clips.ts";
import { type LayoutReader, reportLeftOut, tableOfEntries } from "../download.ts";

const NAME = /^([1-9])(\d)(\d+)\.wav$/i;

/** Also the names of the folders. */
const EMOTIONS = ["neutral", "happiness", "anger", "fear", "sadness", "disgust", "surprise"];

export const read: LayoutReader = async (request) => {
  const clips = codedClips(request, NAME, "clips such as anger/33189.wav").map(({ file, path, groups }) => {
    const [actor, digit, sentence] = groups as [string, string, string];
    const emotion = EMOTIONS[Number(digit) - 1] ?? digit;
    const folder = basename(dirname(file)).toLowerCase();
    return { path, actor, emotion, sentence, isMisfiled: folder !== emotion && EMOTIONS.includes(folder) };
  });
  const misfiled = clips.filter(({ isMisfiled }) => isMisfiled).map(({ path }) => path);
  reportLeftOut(request, misfiled, "clip", "whose folder and second digit are of different emotions");
  const entries = clips
    .filter(({ isMisfiled }) => !isMisfiled)
    .map(({ path, actor, emotion, sentence }) => ({
      id: stemOf(path),
      source_audio: path,
      emotion,
      speaker: actor,
      sentence_number: String(Number(sentence)),
    }));
  const lacking = EMOTIONS.filter((emotion) => !entries.some((entry) => entry.emotion === emotion));
  if (lacking.length > 0) {
    const message = `${request.path}: found no clip of ${lacking.join(", ")}. Each emotion is an archive of its own: unpack them all.`;
    request.reading.warnings.push({ code: "missing-emotions", message });
  }
  // By name or by folder, the first hundreds would all be of one emotion.
  entries.sort((a, b) => Number(a.sentence_number) - Number(b.sentence_number) || Number(a.id) - Number(b.id));
  return { table: tableOfEntries(request, entries, { source_lang: "zh" }), folder: request.path };
};
