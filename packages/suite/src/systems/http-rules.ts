// What an OpenAI-compatible server takes. OpenAI's own limits are held to at its own address alone.
import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { decodeAudio, encodeWav } from "@openstbench/audio";
import {
  isBeingWithdrawn,
  isOpenAi,
  OPENAI_MODEL,
  OPENAI_MOST_BYTES,
  OPENAI_WITHDRAWAL,
  takesLanguageList,
} from "@openstbench/audio/internal";
import { OptionError, type Warning } from "@openstbench/core";
import { sampleFailure } from "@openstbench/streaming/internal";

const UPLOADED_AS_IT_IS = /^\.(flac|mp3|mp4|m4a|ogg|wav|webm)$/;
const MAKE_SMALLER = "Cut the clip into shorter ones, or store it as FLAC, Ogg or MP3, which are sent as they are.";
const USE_SERVICE = 'to translate, use "service: openai"';

/** What OpenAI withdraws of each route, and what is left. */
const WITHDRAWALS = {
  translations: `OpenAI's audio/translations ends on ${OPENAI_WITHDRAWAL}: ${USE_SERVICE}.`,
  transcriptions: `OpenAI's whisper-1 and gpt-4o models end on ${OPENAI_WITHDRAWAL}: use "model: ${OPENAI_MODEL}".`,
  speech: `OpenAI's audio/speech ends on 2027-01-06: ${USE_SERVICE}, which speaks.`,
};

const routeOf = ({ pathname }: URL) => pathname.split("/").at(-1) as keyof typeof WITHDRAWALS;

function checkSize(bytes: number, url: URL): void {
  if (!isOpenAi(url) || bytes <= OPENAI_MOST_BYTES) return;
  const problem = `the clip has ${bytes} bytes, and OpenAI takes 25 MB (${OPENAI_MOST_BYTES} bytes)`;
  throw sampleFailure("agent-error", problem, MAKE_SMALLER);
}

/** Under a name of its own, since a clip's name may tell its label. */
export async function uploadOf(path: string, url: URL): Promise<File> {
  const ending = extname(path).toLowerCase();
  if (UPLOADED_AS_IT_IS.test(ending)) {
    checkSize((await stat(path)).size, url);
    return new File([await readFile(path)], `clip${ending}`);
  }
  const wav = encodeWav(await decodeAudio(path));
  checkSize(wav.length, url);
  return new File([wav], "clip.wav");
}

/** By status. A gateway may stand before OpenAI, so its withdrawals are named for any server. */
export function remediesFor(url: URL): Record<number, string | undefined> {
  const route = routeOf(url);
  const notThere = `Check that the server has this route and model. ${WITHDRAWALS[route]}`;
  const tooLarge = `The clip is too large for the server, or for a proxy before it. ${MAKE_SMALLER}`;
  return { 404: notThere, 410: notThere, 413: route === "speech" ? undefined : tooLarge };
}

export function checkRequest(url: URL, { model, language }: Readonly<Record<string, string | undefined>>): void {
  if (model === undefined && isOpenAi(url)) {
    const remedy = `Add model. ${WITHDRAWALS[routeOf(url)]}`;
    throw new OptionError({ problem: "OpenAI has no default model", remedy });
  }
  if (model !== undefined && language !== undefined && takesLanguageList(model)) {
    const remedy = 'Name the field "languages[]".';
    throw new OptionError({ problem: `${model} would pass over the field "language"`, remedy });
  }
}

export function withdrawalWarnings(url: URL, model = "", speechModel?: string): Warning[] {
  if (!isOpenAi(url)) return [];
  const messages = isBeingWithdrawn(model) || routeOf(url) === "translations" ? [WITHDRAWALS[routeOf(url)]] : [];
  if (speechModel !== undefined) messages.push(WITHDRAWALS.speech);
  return messages.map((message) => ({ code: "withdrawn-by-vendor", message }));
}
