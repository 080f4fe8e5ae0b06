import { writeFile } from "node:fs/promises";
import { OptionError, type Warning } from "@openstbench/core";
import { isRecord, tryJson } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import {
  isSystemStopped,
  keyFrom,
  parseUrl,
  Retrying,
  sampleFailure,
  shownUrl,
  skipOf,
} from "@openstbench/streaming/internal";
import type { SystemKeys } from "../file/schema.ts";
import { checkRequest, remediesFor, uploadOf, withdrawalWarnings } from "./http-rules.ts";
import { checkSpeech, limitFor } from "./offline.ts";
import { filled, placeholdersIn, textOf } from "./placeholders.ts";
import { type Body, Poster } from "./poster.ts";
import { MOST_TEXT_BYTES } from "./program.ts";
import { inLanes, type Job, type LiveSystem, type Output, queryOf } from "./system.ts";

const ROUTE = /\/audio\/(translations|transcriptions)$/;
const MOST_SPEECH_BYTES = 200_000_000;

function routesOf(address: string): { text: URL; speech: URL } {
  const [text, speech] = [0, 1].map(() => parseUrl(address, ["http:", "https:"])) as [URL, URL];
  if (text.username || text.password) {
    const remedy = "Put the key in an environment variable, and name that with key_env.";
    throw new OptionError({ problem: "the address holds a password", remedy });
  }
  const path = text.pathname.replace(/\/+$/, "") || "/v1";
  text.pathname = ROUTE.test(path) ? path : `${path}/audio/translations`;
  speech.pathname = text.pathname.replace(ROUTE, "/audio/speech");
  return { text, speech };
}

/** An OpenAI-compatible server: `audio/translations` gives the text, and `audio/speech` may speak it. */
export function httpSystem(keys: SystemKeys<"http">): LiveSystem {
  const { model, fields = {}, speech_model: speechModel, voice, concurrency = 1, time_limit: limitSeconds } = keys;
  const routes = routesOf(keys.http);
  // OPENAI_API_KEY is often set for other purposes, so it goes to OpenAI alone.
  const variable = keys.key_env ?? (routes.text.origin === "https://api.openai.com" ? "OPENAI_API_KEY" : undefined);
  const keyOf = () => (variable === undefined ? undefined : keyFrom([variable]));
  const names = placeholdersIn(Object.values(fields));
  const retrying = new Retrying();
  const poster = new Poster(routes.text);

  const post = (url: URL, body: Body, mostBytes: number, job: Job, signal: AbortSignal) =>
    retrying.run(() => {
      const limit = limitFor(limitSeconds, job, signal);
      const request = { url, body, key: keyOf(), mostBytes, remedies: remediesFor(url) };
      return poster.post({ ...request, signal: limit.signal }).finally(() => limit.end());
    }, signal);

  async function outputOf(job: Job, signal: AbortSignal): Promise<Output> {
    const own = Object.entries(fields).map(([name, text]) => [name, filled(text, (it) => textOf(job.sample, it)!)]);
    const file = await uploadOf(textOf(job.sample, "source_audio")!, routes.text);
    const form = { model, ...Object.fromEntries(own), file };
    const reply = tryJson((await post(routes.text, { form }, MOST_TEXT_BYTES, job, signal)).toString());
    if (!isRecord(reply) || typeof reply.text !== "string") {
      throw sampleFailure(
        "bad-output",
        `${shownUrl(routes.text)} answered with no "text"`,
        "Check which kind of server this is.",
      );
    }
    const hypothesis = reply.text.trim();
    if (variable !== undefined && hypothesis.includes(keyOf()!))
      throw sampleFailure("bad-output", "the server's text quotes the key", "Check which kind of server this is.");
    if (speechModel === undefined || hypothesis === "") return { hypothesis };
    const json = { model: speechModel, input: hypothesis, voice, response_format: "wav" };
    await writeFile(job.speechPath, await post(routes.speech, { json }, MOST_SPEECH_BYTES, job, signal));
    await checkSpeech(job);
    return { hypothesis, speaks: true };
  }

  function languageWarnings(jobs: readonly Job[]): Warning[] {
    const other = jobs
      .map(({ sample }) => sample)
      .find(({ targetLang }) => targetLang && normalizeLanguage(targetLang) !== "en");
    if (other === undefined || Object.keys(fields).length > 0) return [];
    const message = `The server is not told to translate into ${other.targetLang}, and OpenAI's route gives only English. If it has a field for that, give it as in fields: { to_language: "{target_lang}" }.`;
    return [{ code: "language-not-sent", message }];
  }

  return {
    gives: speechModel === undefined ? ["hypothesis"] : ["hypothesis", "targetAudio"],
    needs: ["source_audio", ...names],
    reads: () => [],
    identity: async () => ({
      http: shownUrl(routes.text),
      query: queryOf(keys.http),
      model,
      fields,
      speechModel,
      voice,
    }),
    check(jobs) {
      if (voice !== undefined && speechModel === undefined) {
        throw new OptionError({
          problem: "a voice is given, and no model to speak with it",
          remedy: "Add speech_model.",
        });
      }
      checkRequest(routes.text, { model, ...fields });
      keyOf();
      return [...languageWarnings(jobs), ...withdrawalWarnings(routes.text, model, speechModel)];
    },
    run: (jobs, { signal, keep }) =>
      inLanes(jobs, concurrency, signal, async (job) => {
        const outcome = await outputOf(job, signal).catch((error) =>
          isSystemStopped(error) ? Promise.reject(error) : skipOf(error),
        );
        if (!signal.aborted) keep(job, outcome);
      }),
    close: () => poster.close(),
  };
}
