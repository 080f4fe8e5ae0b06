// A language whose words are tones, and a recogniser for it. Tests thus know when each word was said, with no model.
import { buffer } from "node:stream/consumers";
import { decodeAudio, encodeWav } from "@openstbench/audio";
import { serve } from "../../../tooling/testing/mock-hub.ts";

export const RATE = 16_000;
export const WORD_MS = 300;
/** From the start of one word to that of the next. */
export const STEP_MS = 350;

const WORDS =
  "the a cat dog bird fish sleeps barks sings swims all day at night in rain under water loudly softly".split(" ");
const [LOWEST_HZ, APART_HZ] = [300, 100];
const PER_MS = RATE / 1000;

/** Sentences by the time at which they start. */
export type Said = Record<number, string>;

export const lengthMsOf = (sentence: string) => (sentence.split(" ").length - 1) * STEP_MS + WORD_MS;

export function tonesOf(said: Said, lengthMs?: number): Float32Array {
  const sentences = Object.entries(said).map(([startMs, text]) => ({ startMs: Number(startMs), text }));
  const endMs = lengthMs ?? Math.max(...sentences.map(({ startMs, text }) => startMs + lengthMsOf(text)));
  const samples = new Float32Array(endMs * PER_MS);
  for (const { startMs, text } of sentences) {
    for (const [place, word] of text.replace(".", "").split(" ").entries()) {
      const step = (2 * Math.PI * (LOWEST_HZ + APART_HZ * WORDS.indexOf(word))) / RATE;
      const first = (startMs + place * STEP_MS) * PER_MS;
      for (let i = 0; i < WORD_MS * PER_MS; i++) samples[first + i] = 0.3 * Math.cos(i * step);
    }
  }
  return samples;
}

export const wavOf = (said: Said, lengthMs?: number) =>
  encodeWav({ samples: tonesOf(said, lengthMs), sampleRate: RATE });

function wordsIn(samples: Float32Array) {
  const tones: { first: number; last: number; crossings: number }[] = [];
  for (let i = 0; i < samples.length; i++) {
    if (Math.abs(samples[i]!) < 0.05) continue;
    const tone = tones.at(-1);
    if (tone === undefined || i - tone.last > 5 * PER_MS) tones.push({ first: i, last: i, crossings: 0 });
    else Object.assign(tone, { last: i, crossings: tone.crossings + Number(samples[i]! * samples[tone.last]! < 0) });
  }
  return tones.map(({ first, last, crossings }, i) => {
    const hertz = (crossings / 2 / (last - first)) * RATE;
    const stop = (tones[i + 1]?.first ?? Infinity) - last > 200 * PER_MS ? "." : "";
    const word = (WORDS[Math.round((hertz - LOWEST_HZ) / APART_HZ)] ?? "um") + stop;
    return { word, start: first / RATE, end: (last + 1) / RATE };
  });
}

/** An OpenAI-compatible endpoint for the current test. `heardMs` has the length of each clip that it was sent. */
export async function toneRecogniser() {
  const heardMs: number[] = [];
  const { url } = await serve(async (request, response) => {
    const headers = { "content-type": request.headers["content-type"]! };
    const form = await new Response(await buffer(request), { headers }).formData();
    const { samples } = await decodeAudio(new Uint8Array(await (form.get("file") as File).arrayBuffer()));
    heardMs.push(samples.length / PER_MS);
    const words = wordsIn(samples);
    response.end(JSON.stringify({ text: words.map(({ word }) => word).join(" "), words }));
  });
  return { model: `${url}/v1`, heardMs };
}

/** `segments.yaml` and `references.txt` for recordings by name. */
export function testSetFor(recordings: Record<string, Said>) {
  const rows = Object.entries(recordings).flatMap(([name, said]) =>
    Object.entries(said).map(([startMs, text]) => ({
      span: `- {offset: ${Number(startMs) / 1000}, duration: ${lengthMsOf(text) / 1000}, wav: ${name}.wav}\n`,
      text: `${text}\n`,
    })),
  );
  return {
    "segments.yaml": rows.map(({ span }) => span).join(""),
    "references.txt": rows.map(({ text }) => text).join(""),
  };
}

export const later = (said: Said, byMs: number): Said =>
  Object.fromEntries(Object.entries(said).map(([startMs, text]) => [Number(startMs) + byMs, text]));
