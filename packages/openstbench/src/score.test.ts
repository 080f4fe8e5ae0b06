import { expect, test } from "vitest";
import { type ScoreOptions, score } from "./score.ts";

const systems = [{ name: "a", samples: [{ id: "0", hypothesis: "你好", references: ["你好"] }] }];

test.for([
  [{ targetLang: "zh" }, "languages go to loadInputs()"],
  [{ metric: ["bleu"] }, "Did you mean metrics?"],
] as const)("%o is refused, not ignored", async ([options, message]) => {
  await expect(score({ systems, ...options } as ScoreOptions)).rejects.toThrow(message);
});
