// Parsers for the values of flags. Commander puts the flag's name in front of their messages.
import { existsSync } from "node:fs";
import type { Json } from "@openstbench/core";
import { tryJson } from "@openstbench/core/internal";
import { InvalidArgumentError } from "commander";

/** Makes a flag repeatable. */
export const each =
  <Value>(parse: (text: string) => Value) =>
  (text: string, earlier: readonly Value[] = []): Value[] => [...earlier, parse(text)];

export const asIs = (text: string) => text;

/** For a flag whose neighbours are repeatable, where a second value would replace the first in silence. */
export function once(text: string, earlier?: string): string {
  if (earlier !== undefined && earlier !== text) throw new InvalidArgumentError(`It takes one, and has "${earlier}".`);
  return text;
}

/** `a,b`, and repeatable. */
export function list(text: string, earlier: readonly string[] = []): string[] {
  const items = text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError("Give at least one name.");
  return [...earlier, ...items];
}

export const wholeNumber = (least: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
};

export function megabytes(text: string): number {
  if (/^(\d+|\d*\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number of megabytes, as in 20 or 0.5.");
}

/** `[NAME=]PATH`. A path that exists is taken whole, even if it holds a `=`. */
export function namedInput(text: string): { name?: string; input: string } {
  const at = text.indexOf("=");
  return at <= 0 || existsSync(text) ? { input: text } : { name: text.slice(0, at), input: text.slice(at + 1) };
}

/** `KEY=VALUE`, repeatable, gathered into an object. */
export const assignments =
  (example: string) =>
  (text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> => {
    const [, key, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (key === undefined || value === undefined) throw new InvalidArgumentError(`Write it as in ${example}.`);
    return { ...earlier, [key]: value };
  };

type MetricOptions = Readonly<Record<string, Record<string, Json>>>;

/** `METRIC.OPTION=VALUE`, repeatable. The value is JSON where it parses as that. */
export function metricOption(text: string, earlier: MetricOptions = {}): MetricOptions {
  const [, id, option, value] = /^([^=]+)\.(\w+)=(.+)$/s.exec(text) ?? [];
  if (id === undefined) throw new InvalidArgumentError("Write it as in bleu.lowercase=true.");
  const json = tryJson(value!) as Json | undefined;
  return { ...earlier, [id]: { ...earlier[id], [option!]: json === undefined ? value! : json } };
}

export function shard(text: string): { index: number; count: number } {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined) throw new InvalidArgumentError("Write it as in 3/16, counting from 1.");
  return { index: Number(index), count: Number(count) };
}
