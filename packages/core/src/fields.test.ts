import { expect, test } from "vitest";
import { ALL_FIELDS, COLUMNS, flagFor, isOutputField } from "./fields.ts";

test.for([
  ["references", "--reference"],
  ["sourceAudio", "--source-audio"],
  ["asrText", "--target-audio or --asr-text"],
  ["wordTimes", "--target-audio"],
  ["trace", "--log"],
] as const)("%s is supplied by %s", ([field, flags]) => {
  expect(flagFor(field)).toBe(flags);
});

test("every field can be supplied, and has a column of its own", () => {
  expect(ALL_FIELDS.filter(({ name }) => flagFor(name) === "")).toEqual([]);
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
