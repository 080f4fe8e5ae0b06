import { cpSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { packForProject } from "../pack.ts";
import { standIn, standInAnswers } from "../testing/stand-ins.ts";
import { PACKAGES } from "../workspace.ts";
import { installLine } from "./install-guide.ts";
import { emptyProject, installWithNpm, runIn, scratchFolder } from "./projects.ts";

const root = scratchFolder();
const tarballs = join(root, "vendor");
beforeAll(() => packForProject(PACKAGES, tarballs));

/** npm's own line is run by every other install test. pnpm is the one that runs the tests. */
const MANAGERS = [
  { manager: "pnpm", tool: undefined, node: "node" },
  { manager: "Yarn 1", tool: "yarn@1.22.22", node: "node" },
  { manager: "Yarn 4", tool: "@yarnpkg/cli-dist@4.19.0", node: "yarn node" },
  { manager: "Bun", tool: "bun@1.5.0", node: "node" },
];

type Answers = { cases: { source: string; hypothesis: string; reference: string; score: number }[] };

test.for(MANAGERS)("$manager installs the tarballs, with one core, and a model scores", ({ manager, tool, node }) => {
  const home = join(root, manager.replace(" ", "-"));
  const project = emptyProject(join(home, "project"));
  cpSync(tarballs, join(project, "vendor"), { recursive: true });
  if (tool) installWithNpm(join(home, "tool"), [tool]);
  const registry = runIn(project, ["npm", "config", "get", "registry"]).trim();
  const environment = {
    PATH: join(home, "tool/node_modules/.bin") + delimiter + process.env.PATH,
    DO_NOT_TRACK: "1",
    BUN_INSTALL_CACHE_DIR: join(home, "cache"),
    // Each Yarn refuses or misreads the other's settings. Both have a registry of their own by default.
    ...(manager === "Yarn 1" && { YARN_REGISTRY: registry, YARN_CACHE_FOLDER: join(home, "cache") }),
    ...(manager === "Yarn 4" && {
      YARN_NPM_REGISTRY_SERVER: registry,
      YARN_GLOBAL_FOLDER: join(home, "cache"),
      YARN_ENABLE_TELEMETRY: "0",
    }),
  };
  const shell = (line: string) => runIn(project, ["sh", "-c", line], environment);
  shell(installLine(manager));

  const { source, hypothesis, reference, score } = standInAnswers<Answers>("comet-da").cases[0]!;
  const options = {
    systems: [{ name: "mine", samples: [{ id: "1", source, hypothesis, references: [reference] }] }],
    metrics: ["comet"],
    models: { comet: standIn("comet-da").folder },
    cache: false,
  };
  writeFileSync(
    join(project, "main.mjs"),
    `import { bleu } from "@openstbench/bleu";
     import { OptionError } from "@openstbench/core";
     import { score } from "openstbench";
     const { result } = await score(${JSON.stringify(options)});
     const refusals = [score({ mistake: 1 }), (async () => bleu([{ hypothesis: "a", reference: "a" }], { mistake: 1 }))()];
     const areOfOneCore = await Promise.all(refusals.map((it) => it.catch((error) => error instanceof OptionError)));
     console.log(JSON.stringify([result.systems[0].scores.comet, areOfOneCore]));`,
  );
  expect(JSON.parse(shell(`${node} main.mjs`))).toMatchObject([{ value: expect.closeTo(score, 3) }, [true, true]]);
});
