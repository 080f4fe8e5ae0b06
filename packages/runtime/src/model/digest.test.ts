import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { digestOf } from "./digest.ts";

test("a digest that is remembered in memory is forgotten when its file is written again", async () => {
  const file = join(folderWith({ config: "abd" }), "config");
  const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => later.mockRestore());
  expect(await digestOf(file)).toBe(await digestOf(file));
  await setTimeout(20);
  writeFileSync(file, "abc");
  // The example of FIPS 180-2.
  expect(await digestOf(file)).toBe("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
});
