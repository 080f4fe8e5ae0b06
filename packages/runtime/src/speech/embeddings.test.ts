import { expect, test } from "vitest";
import { remembering } from "./embeddings.ts";

test("a clip is embedded once, until 4096 others have been used since", async () => {
  const embedded: number[] = [];
  const embed = remembering(async ([value]) => embedded.push(value!));
  const clips = Array.from({ length: 4096 }, (_, value) => value);
  for (const value of [...clips, 0, 4096, 0, 1]) await embed(Float32Array.of(value));
  expect(embedded).toEqual([...clips, 4096, 1]);
});
