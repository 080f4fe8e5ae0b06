import { badOutput } from "@openstbench/streaming/internal";

export const NOT_THE_PROTOCOL = "Check the address, and that the model is one for live translation.";

/** A server's JSON, read by paths such as `error.code`. A field that is null counts as absent. */
export class Message {
  readonly #value: unknown;

  constructor(value: unknown) {
    this.#value = value;
  }

  has(path: string): boolean {
    return this.#at(path) !== undefined;
  }

  /** Without `fallback` the field must be there. */
  text(path: string, fallback?: string): string {
    const value = this.#at(path) ?? fallback;
    if (typeof value !== "string") throw misshapen(path, "text");
    return value;
  }

  number(path: string, fallback: number): number {
    const value = this.#at(path) ?? fallback;
    if (typeof value !== "number") throw misshapen(path, "number");
    return value;
  }

  list(path: string): Message[] {
    const value = this.#at(path) ?? [];
    if (!Array.isArray(value)) throw misshapen(path, "list");
    return value.map((item) => new Message(item));
  }

  /** Those of the fields that are there, whatever their types, for an error's message. */
  quote(...paths: readonly string[]): string {
    const values = paths.map((path) => this.#at(path)).filter((value) => value !== undefined);
    return values.map((value) => (typeof value === "string" ? value : JSON.stringify(value))).join(": ");
  }

  #at(path: string): unknown {
    return path.split(".").reduce((value, name) => Reflect.get(Object(value), name) ?? undefined, this.#value);
  }
}

const misshapen = (path: string, kind: string) =>
  badOutput(`a message of the service has no ${kind} at "${path}"`, NOT_THE_PROTOCOL);
