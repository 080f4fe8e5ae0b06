// RAVDESS's speech. A name has seven codes: medium, speech or song, emotion, intensity, sentence, repetition, actor.
import { stemOf } from "../../folder.ts";
import { codedClips } from "../coded-clips.ts";
import { type LayoutReader, tableOfEntries } from "../download.ts";

const NAME = /^03-01-(\d\d)-0([12])-0([12])-\d\d-(\d\d)\.wav$/i;

const EMOTIONS = ["neutral", "calm", "happy", "sad", "angry", "fearful", "disgust", "surprised"];
const INTENSITIES = ["normal", "strong"];
const SENTENCES = ["Kids are talking by the door", "Dogs are sitting by the door"];

export const read: LayoutReader = async (request) => {
  const clips = codedClips(request, NAME, "speech clips such as Actor_12/03-01-06-01-02-01-12.wav");
  const entries = clips.map(({ path, groups: [emotion, intensity, sentence, actor] }) => ({
    id: stemOf(path),
    source_audio: path,
    source: SENTENCES[Number(sentence) - 1],
    emotion: EMOTIONS[Number(emotion) - 1] ?? emotion,
    speaker: `Actor_${actor}`,
    gender: Number(actor) % 2 === 1 ? "male" : "female",
    intensity: INTENSITIES[Number(intensity) - 1],
  }));
  entries.sort((a, b) => (a.speaker + a.id < b.speaker + b.id ? -1 : 1));
  return { table: tableOfEntries(request, entries, { source_lang: "en" }), folder: request.path };
};
