import { InputError } from "@openstbench/core";
import { isRecord, messageOf } from "@openstbench/core/internal";
import { closest, distance } from "fastest-levenshtein";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import type { z } from "zod";

export type KeyPath = readonly PropertyKey[];

const KEYS = ["keys with values", "Write it as in { key: value }, with a space after each colon."] as const;

/** What each type is called, and how to write one. */
const TYPES: Readonly<Record<string, readonly [string, string]>> = {
  string: ["a text", "Give one text, in quotes."],
  number: ["a number", "Give digits, with no unit and no quotes."],
  int: ["a whole number", "Give digits, with no unit and no quotes."],
  boolean: ["true or false", "Give one of these, with no quotes."],
  array: ["a list", "Write it as in [a, b]."],
  object: KEYS,
  record: KEYS,
};

/** A sentence that lists the known names, after the nearest to a mistyped one. */
export function choicesFor(given: string, known: readonly string[]): string {
  const best = closest(given, known);
  const isNear = best !== undefined && distance(given, best) <= Math.max(2, given.length / 3);
  return `${isNear ? `Did you mean ${best}? ` : ""}Choose from ${known.join(", ")}.`;
}

const childOf = (value: unknown, key: PropertyKey): unknown => (value as Record<PropertyKey, unknown>)?.[key];

/** A YAML file whose faults name their line. No message quotes a value, which could be a key. */
export class YamlFile {
  readonly #file: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(file: string, text: string) {
    this.#file = file;
    this.#document = parseDocument(text, {
      lineCounter: this.#lines,
      merge: true,
      stringKeys: true,
      prettyErrors: false,
    });
    const [error] = this.#document.errors;
    if (error === undefined) return;
    const remedy = "Indent with spaces, give each name once, and put quotes around a text that holds : # or braces.";
    const { line } = this.#lines.linePos(error.pos[0]);
    throw new InputError({ file, line, problem: `this is not valid YAML (${error.message})`, remedy });
  }

  fault(path: KeyPath, problem: string, remedy: string): InputError {
    return new InputError({ ...this.placeOf(path), problem, remedy });
  }

  placeOf(path: KeyPath): { file: string; line: number } {
    return { file: this.#file, line: this.#lines.linePos(this.#find(path).offset).line };
  }

  /** In the file's order, which an object would not keep for names such as 2024. */
  namesIn(path: KeyPath): string[] {
    const { node } = this.#find(path);
    const typed = isMap(node) ? node.items.map(({ key }) => String(key)) : [];
    return Object.keys(this.valueAt(path) ?? {}).sort((a, b) => typed.indexOf(a) - typed.indexOf(b));
  }

  valueAt(path: KeyPath): unknown {
    try {
      return path.reduce(childOf, this.#document.toJS());
    } catch (error) {
      throw this.fault(path, `this is not valid YAML (${messageOf(error)})`, "Define an anchor before its use.");
    }
  }

  /** Where a text is due, a number or a truth value is the text that was typed: `1.10` is not 1.1. */
  parse<Schema extends z.ZodType>(path: KeyPath, schema: Schema, knownKeys: (inner: KeyPath) => string[]) {
    for (;;) {
      const { data, error } = schema.safeParse(this.valueAt(path));
      const issue = error?.issues.find(({ code }) => code === "unrecognized_keys") ?? error?.issues[0];
      if (issue === undefined) return data as z.infer<Schema>;
      const at = [...path, ...issue.path];
      const { node } = this.#find(at);
      const wantsText =
        issue.code === "invalid_union" || (issue.code === "invalid_type" && issue.expected === "string");
      if (!wantsText || !isScalar(node) || !["number", "boolean"].includes(typeof node.value)) {
        throw this.#explain(at, issue, knownKeys(issue.path));
      }
      node.value = node.source;
    }
  }

  #explain(at: KeyPath, issue: z.core.$ZodIssue, knownKeys: readonly string[]): InputError {
    const name = at.length === 0 ? "the suite" : at.map(String).join(".");
    const value = this.valueAt(at);
    if (issue.code === "unrecognized_keys") {
      const key = issue.keys[0]!;
      const remedy = /^(api[-_]?key|key|token)$/i.test(key)
        ? "Keys come from the environment: key_env names the variable."
        : choicesFor(key, knownKeys);
      return this.fault([...at, key], `${name} has no key "${key}"`, remedy);
    }
    if (value === undefined) return this.fault(at, `${name} is missing`, "Add it.");
    if (issue.code === "invalid_value") {
      return this.fault(at, `${name} is not known`, choicesFor(String(value), issue.values.map(String)));
    }
    if (issue.code === "invalid_format") {
      return this.fault(at, `${name} is not the name of a variable`, "Give its name, as in MY_KEY, and never the key.");
    }
    if (issue.code === "too_small") {
      const isNumber = issue.origin === "number";
      return this.fault(at, `${name} is ${isNumber ? "too small" : "empty"}`, "Give more, or leave it out.");
    }
    const expected = issue.code === "invalid_type" ? issue.expected : "string";
    const isBare = expected === "string" && isRecord(value) && Object.values(value).every((inner) => inner === null);
    const [type, remedy] = TYPES[expected]!;
    return this.fault(
      at,
      `${name} is not ${type}`,
      isBare ? `Put it in quotes: "{${Object.keys(value)[0]}}".` : remedy,
    );
  }

  /** The node at `path`, if there is one, and where the last key on the way to it stands. */
  #find(path: KeyPath): { node: Node | undefined; offset: number } {
    let node: unknown = this.#document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = this.#pairsOf(node).find((item) => String(item.key) === key);
      const child = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? child;
      offset = (isNode(start) ? start.range?.[0] : undefined) ?? offset;
      node = isAlias(child) ? child.resolve(this.#document) : child;
    }
    return { node: isNode(node) ? node : undefined, offset };
  }

  /** A map's own pairs, then those that `<<` brings. */
  #pairsOf(node: unknown): { key: unknown; value: unknown }[] {
    if (isAlias(node)) return this.#pairsOf(node.resolve(this.#document));
    if (isSeq(node)) return node.items.flatMap((item) => this.#pairsOf(item));
    const pairs = isMap(node) ? node.items : [];
    const merges = pairs.filter(({ key }) => isScalar(key) && key.source === "<<");
    return [...pairs.filter((pair) => !merges.includes(pair)), ...merges.flatMap(({ value }) => this.#pairsOf(value))];
  }
}
