import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { scriptDigest } from "./script-digest.ts";

const FILES = {
  "agent.ts": 'import { k } from "./lib/policy.js";\nconst late = await import("./late");',
  "lib/policy.ts": 'import "../agent.ts";\nconst config = require("./config.json");',
  "lib/config.json": "{}",
  "late.mjs": "",
  "agent.py": "import os, helper as h\nfrom models import (\n  decoder,\n)",
  "helper.py": "",
  "models/decoder.py": "def load():\n    from .layers import Layer",
  "models/layers.py": "",
  "unused.ts": "",
  "unused.py": "",
};

test.for([
  ["agent.ts", ["agent.ts", "lib/policy.ts", "lib/config.json", "late.mjs"]],
  ["agent.py", ["agent.py", "helper.py", "models/decoder.py", "models/layers.py"]],
] as const)("the digest of %s covers what it imports, and nothing else", async ([script, covered]) => {
  const folder = folderWith(FILES);
  const noticed: string[] = [];
  for (const [name, code] of Object.entries(FILES)) {
    const before = await scriptDigest(join(folder, script));
    writeFileSync(join(folder, name), `${code}\n`);
    if ((await scriptDigest(join(folder, script))) !== before) noticed.push(name);
  }
  expect(noticed).toEqual(covered);
});
