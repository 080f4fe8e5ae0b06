import { OptionError } from "@openstbench/core";
import { checkOptionNames, disposable, loadPart } from "@openstbench/core/internal";
import type { StreamingSystem } from "@openstbench/streaming";
import { type Connection, keyFrom, shownUrl } from "@openstbench/streaming/internal";
import { addressOf, parseBaseUrl } from "./address.ts";
import { type Choice, orderFor } from "./order.ts";
import { SERVICE_NAMES, SERVICES, type ServiceName } from "./services.ts";
import type { Service } from "./vendor.ts";

/** Which vendor's live translation to call. The key comes from the environment, and is never an option. */
export type ServiceAgentOptions = {
  readonly service: ServiceName;
  /** Default: the vendor's model for live translation. */
  readonly model?: string;
  /** The base address of another host, or of a mock. The vendor's path is added to it. */
  readonly url?: string;
  /** Only Qwen has a choice. */
  readonly voice?: string;
  /** The name of the environment variable that holds the key. Default: the vendor's own. */
  readonly keyVariable?: string;
};

/** In one case, so that a key given by mistake is refused and not quoted as a variable that is not set. */
const VARIABLE_NAME = /^([A-Z_][A-Z\d_]*|[a-z_][a-z\d_]*)$/;
/** Masking a shorter stand-in for a key, such as `1`, would garble an address. */
const SHORTEST_KEY = 8;

function choiceOf(options: ServiceAgentOptions): Choice {
  checkOptionNames("serviceAgent", options, ["service", "model", "url", "voice", "keyVariable"]);
  const { service: name, model, url, voice, keyVariable } = options;
  if (!SERVICE_NAMES.includes(name)) {
    throw new OptionError({
      problem: `there is no service "${name}"`,
      remedy: `Choose from ${SERVICE_NAMES.join(", ")}.`,
    });
  }
  for (const [option, value] of Object.entries({ model, url, voice, keyVariable })) {
    if (value === undefined || (typeof value === "string" && value.trim() !== "")) continue;
    throw new OptionError({
      problem: `the service's "${option}" is empty, or no text`,
      remedy: "Give it, or leave it out.",
    });
  }
  if (keyVariable !== undefined && !VARIABLE_NAME.test(keyVariable)) {
    const remedy = "Put the key into an environment variable, and give its name, such as MY_API_KEY.";
    throw new OptionError({ problem: '"keyVariable" is not the name of a variable', remedy });
  }
  if (url !== undefined) parseBaseUrl(url);
  const service: Service = SERVICES[name];
  const keyVariables = keyVariable === undefined ? service.keyVariables : [keyVariable];
  return { ...service, name, model: model ?? service.defaultModel, voice, keyVariables };
}

/** A vendor's live translation, for `runAgent`. Each sample is a session of its own, which the vendor charges for. */
export function serviceAgent(options: ServiceAgentOptions): StreamingSystem<AsyncDisposable> {
  const choice = choiceOf(options);
  const { name, model, voice, keyVariables } = choice;
  const locate = async () => {
    const { vendor } = await choice.load();
    return { vendor, url: addressOf(vendor, model, options.url) };
  };
  return {
    preferredSegmentMs: choice.chunkMs,
    retries: true,
    async identity() {
      // A gateway may take the key as a part of its path.
      const keys = keyVariables.map((variable) => process.env[variable]?.trim() ?? "");
      const url = keys
        .filter((key) => key.length >= SHORTEST_KEY)
        .reduce((shown, key) => shown.replaceAll(key, "***"), shownUrl((await locate()).url));
      return { service: name, model, url, ...(voice !== undefined && { voice }) };
    },
    check(settings) {
      orderFor(choice, settings);
      keyFrom(keyVariables);
    },
    async connect() {
      const access = { ...(await locate()), key: keyFrom(keyVariables) };
      const { recordSession } = await loadPart("the WebSocket client", () => import("./session.ts"));
      return disposable<Connection>({
        requires: { sampleRate: choice.sampleRate },
        record: async (job, limit) => recordSession(access, orderFor(choice, job.settings), job, limit),
        // Each session has hung up by the time that its sample ends.
        close: async () => {},
      });
    },
  };
}
