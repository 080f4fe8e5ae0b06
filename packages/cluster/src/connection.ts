import { once } from "node:events";
import { OptionError, SystemError } from "@openstbench/core";
import { loadPart, messageOf } from "@openstbench/core/internal";
import type { Redis } from "ioredis";

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;

export type Server = {
  readonly redis: Redis;
  /** The address without its user and password. Nothing else may be shown. */
  readonly name: string;
};

/** BullMQ is built on ioredis, so they go by one name. */
export const loadClient = <Library>(load: () => Promise<Library>) => loadPart("the queue's client", load);

/** A bare `/`, `?` or `#` in a password turns what comes before it into the host, which would be shown. */
function isUsable({ protocol, username, password, host, pathname, search, hash }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
  } catch {
    return false;
  }
  return /^rediss?:$/.test(protocol) && host !== "" && /^(\/\d*)?(\?[^@]*)?$/.test(pathname + search + hash);
}

function nameOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && isUsable(url)) return `${url.protocol}//${url.host}${url.pathname}`;
  throw new OptionError({
    problem: "the queue's address cannot be read",
    remedy:
      "Write it as redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS, percent-encoding the password.",
  });
}

/** The server must answer now. From then on the connection comes back by itself, and commands wait for it. */
export async function connect(url: string): Promise<Server> {
  const name = nameOf(url);
  const { Redis } = await loadClient(() => import("ioredis"));
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS });
  // Errors after the first connection only say that a reconnection is under way.
  redis.on("error", () => {});
  const deadline = AbortSignal.timeout(CONNECT_MS);
  try {
    await once(redis, "ready", { signal: deadline });
    return { redis, name };
  } catch (error) {
    redis.disconnect();
    const trust = name.startsWith("rediss:") ? " To trust your own certificate, name it in NODE_EXTRA_CA_CERTS." : "";
    const why = deadline.aborted ? "timed out" : messageOf(error) || (error as NodeJS.ErrnoException).code;
    // With no `cause`: the error of a failed login carries the password.
    throw new SystemError({
      problem: `cannot use the queue at ${name} (${why})`,
      remedy: `Start Redis or Valkey there, and check the address and the password.${trust}`,
    });
  }
}

/** Waits for tidying up, but no longer than `ms`: a command to a server that is gone never ends. */
export async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work.catch(() => {}), new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}
