import { OptionError } from "@openstbench/core";

const ROUTE = "/audio/transcriptions";
const SECRET_NAME = /key|token|secret|password|auth|sig/i;

export const KEY_VARIABLE = "OPENSTBENCH_ASR_API_KEY";

export const isEndpointUrl = (model: string | undefined): model is string => /^https?:\/\//i.test(model ?? "");

/** Splits `BASE#MODEL` into the address to post to and any model's name. The text is never quoted: it may hold a key. */
export function parseEndpoint(text: string): { url: URL; model: string | undefined } {
  if (!isEndpointUrl(text) || !URL.canParse(text)) {
    throw new OptionError({
      problem: "The recogniser's URL is not a valid http or https address.",
      remedy: "Write it as https://host/v1#model-name.",
    });
  }
  const url = new URL(text);
  if (url.username || url.password || [...url.searchParams.keys()].some((name) => SECRET_NAME.test(name))) {
    throw new OptionError({
      problem: `The URL of the recogniser at ${url.host} holds a secret, which would be stored with the results.`,
      remedy: `Take it out, and put the key in the environment variable ${KEY_VARIABLE}.`,
    });
  }
  const model = (text.includes("#") && text.slice(text.indexOf("#") + 1)) || undefined;
  const path = url.pathname.replace(/\/+$/, "") || "/v1";
  url.pathname = path.endsWith(ROUTE) ? path : path + ROUTE;
  url.hash = "";
  return { url, model };
}

/** `OPENAI_API_KEY` is often set for other purposes, so it goes to OpenAI alone. */
export function keyFor(url: URL, variable: string | undefined): string | undefined {
  const { env } = process;
  const isOpenAiItself = url.origin === "https://api.openai.com";
  const key = variable === undefined ? env[KEY_VARIABLE] || (isOpenAiItself ? env.OPENAI_API_KEY : "") : env[variable];
  if (!key && (variable !== undefined || isOpenAiItself)) {
    throw new OptionError({
      problem: `There is no key for ${url.origin}.`,
      remedy: `Set the environment variable ${variable ?? KEY_VARIABLE}.`,
    });
  }
  if (key && /[^!-~]/.test(key.trim())) {
    const problem = `The key for ${url.origin} holds a space, a line break or a character outside ASCII.`;
    throw new OptionError({ problem, remedy: "Copy it into the environment variable again." });
  }
  return key?.trim() || undefined;
}
