// A service's ways of failing, as the codes by which a sample is retried or lost. No vendor lists its own in full, so
// they are told by their words.
import { type Fault, SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { refusalFor, withoutKeys } from "@openstbench/streaming/internal";

const LONGEST_PROBLEM = 400;
/** The close codes for a request that is at fault, and so would be refused again. */
const BAD_REQUEST_CODES = [1003, 1007, 1008, 1009];

const REMEDIES = {
  "key-refused": "Check the key, and that it may use this model.",
  "rate-limited": "Lower the concurrency, or check the account's quota.",
  "connection-lost": "Check the network and the address, or try again later.",
  "agent-error": "Check the model, the voice and the languages.",
};

type Code = keyof typeof REMEDIES;

/** In this order, since a rate limit's message may mention the key. */
const TELLING_WORDS: readonly (readonly [Code, RegExp])[] = [
  ["rate-limited", /rate.?limit|throttl|quota|resource.{0,10}exhausted|too many (requests|connections|sessions)/i],
  ["key-refused", /api.?key|unauthori[sz]ed|authenticat|(permission|access).?denied|arrearage/i],
  ["connection-lost", /server.?error|internal.?error|unavailable|overloaded/i],
];

const codeIn = (said: string) => TELLING_WORDS.find(([, words]) => words.test(said))?.[0];

/** Makes one session's errors. Whatever the server said passes through here, and loses any key on the way. */
export class Failures {
  readonly #secrets: readonly string[];

  constructor(secrets: readonly string[]) {
    this.#secrets = secrets;
  }

  /** An answer to the request for a WebSocket. */
  refused(status: number, body: string, retryAfter?: string): SystemError {
    // Google's HTTP routes answer a bad key with status 400.
    if (status === 400 && codeIn(body) === "key-refused") return this.reported(body);
    return refusalFor(status, this.#shown(body), retryAfter);
  }

  reported(said: string): SystemError {
    return this.#of(codeIn(said) ?? "agent-error", `the service reported a failure (${said})`);
  }

  closed(code: number, reason: string, atItsLimit: boolean): SystemError {
    const problem = `the service hung up before it had finished (code ${code}${reason && `: ${reason}`})`;
    if (atItsLimit)
      return this.of({ skipped: "agent-error", problem, remedy: "It limits a session's length. Use shorter clips." });
    return this.#of(codeIn(reason) ?? (BAD_REQUEST_CODES.includes(code) ? "agent-error" : "connection-lost"), problem);
  }

  lost(problem: string): SystemError {
    return this.#of("connection-lost", problem);
  }

  /** For an error of the socket, which is not kept as a cause: it may hold the request. */
  broken(address: string, error: unknown): SystemError {
    return this.lost(
      `the connection to ${address} failed (${messageOf(error) || (error as NodeJS.ErrnoException).code})`,
    );
  }

  of(fault: Fault): SystemError {
    return new SystemError({ ...fault, problem: this.#shown(fault.problem) });
  }

  #of(skipped: Code, problem: string): SystemError {
    return this.of({ skipped, problem, remedy: REMEDIES[skipped] });
  }

  /** One short line. Masked before it is cut, or the start of a key could be left at its end. */
  #shown(text: string): string {
    const line = withoutKeys(text, this.#secrets)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
    return line.length > LONGEST_PROBLEM ? `${line.slice(0, LONGEST_PROBLEM)}…` : line;
  }
}
