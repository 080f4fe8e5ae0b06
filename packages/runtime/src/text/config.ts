import { ModelError } from "@openstbench/core";
import { readModelJson } from "../checkpoint/files.ts";

/** A model's hyper-parameters. One that is missing or unsupported is an error that names it. */
export class ModelConfig {
  readonly file: string;
  readonly #values: Readonly<Record<string, unknown>>;

  constructor(file: string, values: Readonly<Record<string, unknown>> = readModelJson(file)) {
    this.file = file;
    this.#values = values;
  }

  value(key: string): unknown {
    return this.#values[key] ?? undefined;
  }

  number(key: string, fallback?: number): number {
    const value = this.value(key) ?? fallback;
    if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value;
    throw this.unsupported(key, "a number");
  }

  /** A size: a whole number, 1 or more. */
  count(key: string, fallback?: number): number {
    const value = this.value(key) ?? fallback;
    if (Number.isSafeInteger(value) && (value as number) >= 1) return value as number;
    throw this.unsupported(key, "a whole number");
  }

  oneOf<const Choice>(key: string, choices: readonly Choice[], fallback?: Choice): Choice {
    const value = (this.value(key) ?? fallback) as Choice;
    if (choices.includes(value)) return value;
    throw this.unsupported(key, choices.join(" or "));
  }

  unsupported(key: string, expected: string): ModelError {
    const value = this.value(key);
    const found = typeof value === "object" ? "a list or table" : (JSON.stringify(value)?.slice(0, 80) ?? "missing");
    return new ModelError({
      file: this.file,
      problem: `"${key}" is ${found}, where ${expected} is needed`,
      remedy: "Check that this is the right model for the metric.",
    });
  }
}
