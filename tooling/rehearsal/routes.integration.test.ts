// The lines of docs/install.md that start from a clone, on each npm. The newest also runs the example suite.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { installLine, linesUnder } from "../checks/install-guide.ts";
import { emptyProject, scratchFolder } from "../checks/projects.ts";
import { packageNamed } from "../workspace.ts";
import { installClients, NPM_MAJORS, shellIn, userEnvironment } from "./clients.ts";
import { throwAwayClone } from "./clone.ts";
import { COMMAND, expectBleu, expectExampleSuite, expectUmbrella } from "./trials.ts";

const root = scratchFolder();
const tools = join(root, "tools");
beforeAll(() => installClients(tools));

const { version } = packageNamed("openstbench")!.manifest;

/** The clients run side by side. The tests of one share its clone. */
const IN_TURN = { concurrent: false };

describe.for(NPM_MAJORS)("npm %i", { concurrent: true }, (major) => {
  const [clone, project] = [join(root, `clone${major}`), join(root, `project${major}`)];
  const inClone = shellIn(clone, userEnvironment(tools, major));
  const shell = shellIn(project, userEnvironment(tools, major));
  const routeOf = (heading: string) => linesUnder(heading).join(" && ").replaceAll("/path/to/repo", clone);
  beforeAll(() => throwAwayClone(clone));

  function inNewProject(line: string) {
    rmSync(project, { recursive: true, force: true });
    emptyProject(project);
    return shell(line);
  }

  test("runs the command in a fresh clone", IN_TURN, async () => {
    expect((await inClone("npm --version")).stdout).toMatch(new RegExp(`^${major}\\.`));
    // A change that no cache has seen, since turbo starts pnpm only for what it must build.
    await inClone(`echo "// ${randomUUID()}" >> packages/ter/src/index.ts`);
    const { stdout } = await inClone(routeOf("From a clone")).finally(() => inClone("git checkout ."));
    expect(stdout).toMatch(/^Usage: openstbench/);
  });

  test("installs a single package", IN_TURN, async () => {
    await inNewProject(`${routeOf("Single packages")} && ${installLine("npm")}`);
    await expectBleu(shell, "@openstbench/bleu");
  });

  test("packs one tarball, leaves the clone as it was, and installs with no network", IN_TURN, async () => {
    await inNewProject(routeOf("One tarball"));
    expect((await inClone("git status --porcelain")).stdout).toBe("");
    await expectUmbrella(shell, version);
    if (major === 12) await expectExampleSuite(shell, project, clone);
  });

  test("installs from git, and shows its progress", IN_TURN, async () => {
    const { stderr } = await inNewProject(routeOf("From git"));
    expect(stderr.match(/^openstbench: \d\/3/gm)).toHaveLength(3);
    await expectUmbrella(shell, version);
    if (major === 12) await expectExampleSuite(shell, project, clone);
  });

  // npm 10 builds a git dependency whatever it is told.
  if (major > 10) {
    test("with scripts ignored, installs a package that says so", IN_TURN, async () => {
      await inNewProject(`${routeOf("From git")} --ignore-scripts`);
      for (const use of [() => shell(`${COMMAND} --version`), () => expectBleu(shell, "openstbench")])
        await expect(use()).rejects.toThrow(/was not built.*--ignore-scripts=false/);
    });
  }
});
