// A manifest's tags that were probably meant to be scored.

import type { Warning } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { distance } from "fastest-levenshtein";
import { quote, quoteSome } from "../wording.ts";
import { type Heading, isLacking, tagsOf } from "./heading.ts";
import { COLUMN_NAMES, plainName } from "./names.ts";

export function misspeltColumns(headings: readonly Heading[], file: string): Warning[] {
  const lacking = [...COLUMN_NAMES.keys()].filter(
    (column) => column !== "id" && column !== "terms" && isLacking(column, headings),
  );
  return tagsOf(headings).flatMap(({ title, examples }) => {
    const name = plainName(title);
    const namesSystems = /^(model|engine)(_name)?$/.test(name) && new Set(examples).size > 1;
    const isMeant = (column: string) =>
      (column === "system" && namesSystems) || distance(column, name) <= (column.length > 8 ? 2 : 1);
    const meant = lacking.find(isMeant);
    const message = `${file}: the column ${quote(title)} is only a tag. Did you mean "${meant}"?`;
    return meant === undefined ? [] : [{ code: "unknown-column", message }];
  });
}

const isSentence = (cell: unknown) =>
  typeof cell === "string" && (cell.split(" ", 3).length > 2 || /[\u0e00-\u0eff\u3040-\u9fff]{6}/.test(cell));

const NOT_FOR_SCORING =
  /note|comment|remark|description|prompt|context|transcript|title|name|speaker|licen[cs]e|credit/i;

/** A tag that holds sentences is probably a system's output or a reference, under a name that is not recognised. */
export function unreadColumns(headings: readonly Heading[], file: string): Warning[] {
  const titles = tagsOf(headings)
    .filter(({ examples }) => new Set(examples).size > examples.length / 3)
    .filter(({ examples }) => examples.filter(isSentence).length > examples.length / 2)
    .map(({ title }) => title)
    .filter((title) => !NOT_FOR_SCORING.test(title));
  if (titles.length === 0) return [];
  const message = `${file}: the sentences under ${quoteSome(titles)} are not scored. To score them, pass ${optionWord("columns", ["hypothesis", "NAME"])} for each system's, or ${optionWord("columns", ["reference", "NAME"])} for each reference's.`;
  return [{ code: "unread-column", message }];
}
