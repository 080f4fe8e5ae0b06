import { expect, test } from "vitest";
import { ALL_FIELDS, COLUMNS, isOutputField } from "./fields.ts";

test("every field has a column of its own", () => {
  expect(new Set(Object.values(COLUMNS)).size).toBe(ALL_FIELDS.length);
});

test("a system answers for its outputs, and not for the test set", () => {
  expect((["hypothesis", "trace", "references", "targetLang"] as const).map(isOutputField)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
