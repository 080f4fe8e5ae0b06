import { type Case, CHINESE, ENGLISH } from "../../packages/asr/test/cases.ts";
import { librispeechClips } from "./whisper-reference.ts";

const paths = librispeechClips().map(({ path }) => path);
const words = { wordTimestamps: true, temperatures: [0] };

/** Few, since each window takes the reference a quarter of a minute on two cores. */
export const LARGE_MODEL_CASES: readonly Case[] = [
  { name: "a short clip", clips: [ENGLISH], language: "en" },
  { name: "Chinese words, with detection", clips: [CHINESE], ...words },
  { name: "a minute", clips: paths.slice(0, 12), language: "en", temperatures: [0] },
  { name: "another minute, with words", clips: paths.slice(12), language: "en", ...words },
];
