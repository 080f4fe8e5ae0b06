// From data sets' own labels to the classes of emotion2vec and of AudioSet. `null` is a label that has no class there.
import type { LayoutName } from "../layouts/catalogue.ts";

export type LabelTable = Readonly<Record<string, string | null>>;

const same = (...labels: string[]): LabelTable => Object.fromEntries(labels.map((label) => [label, label]));

/** The layouts whose emotion labels are all known, so that any other is worth a warning. */
export const EMOTION_TABLES: Readonly<Record<string, LabelTable>> = {
  ravdess: { ...same("neutral", "happy", "sad", "angry", "fearful", "surprised"), disgust: "disgusted", calm: null },
  "mcae-spps": {
    neutral: "neutral",
    happiness: "happy",
    anger: "angry",
    fear: "fearful",
    sadness: "sad",
    disgust: "disgusted",
    surprise: "surprised",
  },
  "nonverbal-tts": same("angry", "disgusted", "fearful", "happy", "neutral", "other", "sad", "surprised"),
} satisfies Partial<Record<LayoutName, LabelTable>>;

/** A sound's tag, its class, and its emoji in NonverbalTTS. */
const SOUNDS: readonly (readonly [tag: string, eventClass: string | null, emoji?: string])[] = [
  ["breath", "Breathing", "\u{1F32C}"],
  ["laugh", "Laughter", "\u{1F923}"],
  ["cough", "Cough", "\u{1F637}"],
  ["sniff", "Sniff", "\u{1F443}"],
  ["sneeze", "Sneeze", "\u{1F927}"],
  ["snore", "Snoring", "\u{1F634}"],
  ["throat_clearing", "Throat clearing", "\u{1F5E3}"],
  ["groan", "Groan", "\u{1F616}"],
  ["grunt", "Grunt", "\u{1F416}"],
  ["sigh", "Sigh", "\u{1F624}"],
  ["gasp", "Gasp"],
  ["tsk", null],
];

export const EVENT_TABLE: LabelTable = Object.fromEntries(SOUNDS.map(([tag, eventClass]) => [tag, eventClass]));

export const TAGS_OF_EMOJI = new Map(SOUNDS.flatMap(([tag, , emoji]) => (emoji ? [[emoji, tag] as const] : [])));
