import { expect, test } from "vitest";
import { alignColumns } from "./terminal.ts";

test("a wide character counts as two columns", () => {
  const rows = [
    ["模型", "a"],
    ["model", "b"],
  ];
  expect(alignColumns(rows)).toBe("模型   a\nmodel  b\n");
});
