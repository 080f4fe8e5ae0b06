import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { outcomesOf, setOf, suiteWith } from "../../test/suites.ts";

const RUN = "import word\nprint(word.WORD)\n";

test.for([
  [["python3", "-B", "-m", "run"]],
  [["sh", "-ce", "python3 -B run.py; true"]],
  [["./translate"]],
  [["bin/wrapper"]],
  [["env", "PYTHONPATH=.", "python3", "-B", "bin/deep.py"]],
])("a change is seen in a module that %j imports", async ([command]) => {
  const { run, path } = suiteWith({ mine: { command } }, { ...setOf(["a"]), "run.py": RUN });
  mkdirSync(path("bin"));
  const scripts = {
    translate: `#!/usr/bin/env -S python3 -B\n${RUN}`,
    "bin/deep.py": RUN,
    "bin/wrapper": '#!/bin/sh\nexec python3 -B "$(dirname "$0")/../run.py"\n',
  };
  for (const [name, code] of Object.entries(scripts)) {
    writeFileSync(path(name), code);
    chmodSync(path(name), 0o755);
  }
  for (const word of ["one", "two"]) {
    writeFileSync(path("word.py"), `WORD = "${word}"`);
    expect(outcomesOf((await run()).samples)).toEqual([word]);
  }
});

test("a file that comes later is a change, unless the system made it", async () => {
  const command = ["sh", "-c", "echo x >> calls.log; cat glossary.txt || echo none"];
  const { run, path } = suiteWith({ mine: { command } }, setOf(["a"]));
  await run();
  const again = await run();
  expect(again.warnings).toMatchObject([{ code: "file-not-watched", message: expect.stringMatching(/^calls\.log/) }]);
  writeFileSync(path("glossary.txt"), "terms");
  const { samples } = await run();
  expect(samples).toMatchObject([{ hypothesis: "terms" }]);
  writeFileSync(path("glossary.txt"), "other terms");
  expect((await run()).samples).toMatchObject([{ hypothesis: "other terms" }]);
});

test("a file that changes before its system starts stays watched, and never mixes two versions", async () => {
  const [editor, mine] = [{ command: ["sh", "-c", "printf x >> $0.txt", "model"] }, { command: ["cat", "model.txt"] }];
  const { run, path } = suiteWith({ editor, mine }, { ...setOf(["a", "b"]), "model.txt": "" });
  const outputsOf = async (limit: number) => {
    const { systems, stopped } = await run({ limit });
    return stopped.get("mine") ?? outcomesOf(systems[1]!.samples);
  };
  expect(await outputsOf(1)).toEqual(["x"]);
  expect(await outputsOf(2)).toMatch("model.txt has changed since this call began");
  expect(await outputsOf(2)).toEqual(["xx", "xx"]);
  writeFileSync(path("model.txt"), "y");
  expect(await outputsOf(2)).toEqual(["y", "y"]);
});
