// Where the Hub is, and who we are to it. The variables are those of Python's `huggingface_hub`.
import { join } from "node:path";
import { ModelError, OptionError } from "@openstbench/core";
import { expandHome, huggingFaceHome, textIn } from "../folders.ts";
import { headerOf, type Reply, shown } from "./http.ts";
import { modelWord } from "./model-word.ts";

const LONGEST_EXPLANATION = 300;

export const isSwitchedOn = (variable: string) => /^(1|true|yes|on)$/i.test(process.env[variable] ?? "");

const statedEndpoint = () => (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");

export function endpoint(): string {
  const address = statedEndpoint();
  if (/^https?:\/\//.test(address) && URL.canParse(address)) return address;
  throw new OptionError({
    problem: "HF_ENDPOINT is not a web address",
    remedy: "Begin it with https://, or unset it.",
  });
}

const isTokenWithheld = () => isSwitchedOn("HF_HUB_DISABLE_IMPLICIT_TOKEN");

function token(): string | undefined {
  if (isTokenWithheld()) return undefined;
  const { HF_TOKEN, HUGGING_FACE_HUB_TOKEN, HF_TOKEN_PATH } = process.env;
  const file = expandHome(HF_TOKEN_PATH || join(huggingFaceHome(), "token"));
  return ((HF_TOKEN || HUGGING_FACE_HUB_TOKEN)?.trim() || textIn(file))?.replace(/[\r\n]/g, "");
}

export const isOnHub = (url: string) => url.startsWith(`${statedEndpoint()}/`);

/** The user's token for an address on the Hub, and none for any other. */
export const tokenFor = (url: string) => (isOnHub(url) ? token() : undefined);

/** What a user must do for the Hub to know who asks. */
export function tokenAdvice(): string {
  const advice = "set HF_TOKEN to a token from https://huggingface.co/settings/tokens";
  return isTokenWithheld() ? `unset HF_HUB_DISABLE_IMPLICIT_TOKEN, which withholds any token, and ${advice}` : advice;
}

/** Only the Hub knows whether a token has expired, lacks a permission, or awaits the publisher's approval. */
function explanationIn(reply: Reply): string {
  const [said, secret] = [headerOf(reply, "x-error-message")?.replace(/[^ -~]/g, ""), token()];
  if (!said) return "";
  return `; the Hub says "${(secret ? said.replaceAll(secret, "***") : said).slice(0, LONGEST_EXPLANATION)}"`;
}

/** The error for a file on the Hub that was refused. */
export function hubRefusal(url: string, reply: Reply): ModelError {
  const repository = url
    .slice(endpoint().length + 1)
    .split("/", 2)
    .join("/");
  const page = shown(`${endpoint()}/${repository}`);
  const code = headerOf(reply, "x-error-code");
  const rejected = token() ? " (the one that is set was not accepted)" : "";
  const terms = `sign in and accept its terms at ${page}, then ${tokenAdvice()}${rejected}`;
  const explanation = explanationIn(reply);
  if (code === "GatedRepo")
    return new ModelError({ problem: `${repository} is gated${explanation}`, remedy: `To get it, ${terms}.` });
  const status = `${reply.statusCode}${code ? ` (${code})` : ""}`;
  return new ModelError({
    problem: `${repository} could not be downloaded: ${page} answered ${status}${explanation}`,
    remedy: `Check the name. If the model is gated or private, ${terms}. A local copy can be named with ${modelWord()}.`,
  });
}
