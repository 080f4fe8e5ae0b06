import { expect, test } from "vitest";
import { fileWith } from "../test/helpers.ts";
import { loadSystems, readTextFile, readTexts } from "./index.ts";
import { loadInputs } from "./internal.ts";

const hypotheses = [{ input: ["a"] }];

test.for<[string, string, (option: object) => Promise<unknown>]>([
  ["loadSystems", "reference", (option) => loadSystems({ hypotheses, ...option })],
  ["loadSystems", "logs", (option) => loadSystems({ hypotheses, ...option })],
  ["loadInputs", "textgrids", (option) => loadInputs({ hypotheses, ...option })],
  ["readTexts", "colum", (option) => readTexts(["a"], option)],
  ["readTextFile", "encodng", (option) => readTextFile(fileWith("a.txt", "a"), option)],
])("%s refuses the option %s by name, unless it is undefined", async ([owner, name, call]) => {
  await expect(call({ [name]: "x" })).rejects.toMatchObject({
    name: "OptionError",
    message: expect.stringContaining(`${owner} has no option "${name}"`),
  });
  await expect(call({ [name]: undefined })).resolves.toBeDefined();
});
