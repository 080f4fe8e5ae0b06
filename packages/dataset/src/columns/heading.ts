import type { ColumnName } from "./names.ts";

/** What a manifest's column holds. Without a `name` it is a tag; with a `system` it is that system's alone. */
export type Heading = {
  readonly title: string;
  /** Its first filled cells. */
  readonly examples: readonly unknown[];
  name?: ColumnName | undefined;
  system?: string;
  /** Nothing more is to be guessed of it: the user named it, or it does not hold what its name suggests. */
  isSettled?: true;
};

export const tagsOf = (headings: readonly Heading[]) => headings.filter(({ name, isSettled }) => !name && !isSettled);

export const isLacking = (column: ColumnName, headings: readonly Heading[]) =>
  !headings.some(({ name }) => name === column);
