// `{id}` and a sample's other columns in a command line or a request.
import { resolve } from "node:path";
import type { Sample } from "@openstbench/core";
import { ALL_FIELDS, isOutputField } from "@openstbench/core/internal";

/** `{{name}}` stands for `{name}`, and `${name}` is left to whatever reads it. */
const PLACEHOLDER = /(?<!\$)\{\{([a-z_][\w-]*)\}\}|(?<!\$)\{([a-z_][\w-]*)\}/gi;

export const INPUT_FIELDS = ALL_FIELDS.filter(({ name, kind }) => !isOutputField(name) && kind !== "cues");

export const placeholdersIn = (texts: readonly string[]): string[] => [
  ...new Set(texts.flatMap((text) => [...text.matchAll(PLACEHOLDER)].flatMap(([, , name]) => name ?? []))),
];

/** In one pass, so that braces in a value stay text. */
export const filled = (text: string, textFor: (name: string) => string): string =>
  text.replace(PLACEHOLDER, (_, escaped?: string, name?: string) => (name ? textFor(name) : `{${escaped}}`));

/** A sample's value under a column's name. Clips are absolute paths. */
function columnOf(sample: Sample, column: string): string | readonly string[] | undefined {
  if (column === "id") return sample.id;
  const field = INPUT_FIELDS.find((it) => it.column === column);
  const tag = sample.tags && Object.hasOwn(sample.tags, column) ? sample.tags[column] : undefined;
  if (field === undefined) return tag;
  // As the manifest's cell has them, or else as JSON.
  if (field.kind === "terms") return tag ?? (sample.terms && JSON.stringify(sample.terms));
  const value = sample[field.name] as string | readonly string[] | undefined;
  return field.kind === "clip" && typeof value === "string" ? resolve(value) : value;
}

/** The same as one text: the first reference, and events divided by semicolons. */
export function textOf(sample: Sample, column: string): string | undefined {
  const value = columnOf(sample, column);
  return typeof value !== "object" ? value : column === "reference" ? value[0] : value.join(";");
}
