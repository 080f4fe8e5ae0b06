import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, describe, expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { PACKAGES } from "../workspace.ts";
import { fromGuide } from "./install-guide.ts";
import { projectWith, runIn, scratchFolder, USER_ENVIRONMENT } from "./projects.ts";
import { type Outcomes, outcomesInNode, PRINT_OUTCOMES, writeUserProgram } from "./user-program.ts";

const root = scratchFolder();
const project = join(root, "project");
let inNode: Outcomes;

beforeAll(() => {
  projectWith(project, PACKAGES, ["next@16.5.3", "react@19.3.1", "react-dom@19.3.1"]);
  writeUserProgram(project);
  inNode = outcomesInNode(project);
});

const NAMES_THE_LIST =
  /could not be loaded .*\n.*bundled.*"openstbench" and "@openstbench\/\*".*serverExternalPackages/;

/** Each use must give Node's answer, or the true cause and nothing before it. Gives the names of those that fail. */
function failuresAmong(outcomes: Outcomes): string[] {
  expect(Object.keys(outcomes)).toEqual(Object.keys(inNode));
  return Object.entries(outcomes).flatMap(([name, outcome]) => {
    if ("value" in outcome) {
      expect.soft(outcome, name).toEqual(inNode[name]);
      return [];
    }
    expect.soft(outcome.error, name).toMatch(NAMES_THE_LIST);
    expect.soft(outcome.error.split(" could not be loaded")[0], name).not.toMatch(/[:(]/);
    return name;
  });
}

describe("esbuild", () => {
  const documented = fromGuide(/^npx esbuild .*--platform=node (.+)$/m).replaceAll('"', "");

  function bundleAndRun(outfile: string, flags: readonly string[]): Outcomes {
    writeFileSync(join(project, "entry.js"), PRINT_OUTCOMES);
    const esbuild = [repositoryPath("node_modules/.bin/esbuild"), "entry.js", "--bundle", "--platform=node"];
    runIn(project, [...esbuild, ...flags, `--outfile=${outfile}`]);
    return JSON.parse(runIn(project, [process.execPath, outfile]));
  }

  describe.for([
    { format: "cjs", file: "bundle.cjs" },
    { format: "esm", file: "bundle.mjs" },
  ])("as $format", ({ format, file }) => {
    test("gives Node's answers with the guide's list", () => {
      const list = documented.split(" ").filter((flag) => flag.startsWith("--external:"));
      expect(bundleAndRun(join("listed", file), [`--format=${format}`, ...list])).toEqual(inNode);
    });

    test("names the list where it fails without it, and takes no file of the user's for one of ours", () => {
      mkdirSync(join(project, "dist"), { recursive: true });
      for (const name of ["child.js", "factories.js", "figures.js", "page.js", "script-host.js", "style.css"])
        writeFileSync(join(project, "dist", name), "");
      const failures = failuresAmong(bundleAndRun(join("dist", file), [`--format=${format}`]));
      expect(failures).toEqual(expect.arrayContaining(["asr", "ja", "the page", "a model's process", "score()"]));
    });
  });

  test("names the list when the bundle is run with no packages beside it", () => {
    expect(failuresAmong(bundleAndRun(join(root, "elsewhere", "bundle.cjs"), []))).toEqual(
      expect.arrayContaining(["comet", "utmos"]),
    );
  });
});

describe("a route handler of Next.js", () => {
  const next = [process.execPath, "node_modules/next/dist/bin/next"];
  const quiet = { NEXT_TELEMETRY_DISABLED: "1", NO_COLOR: "1", NODE_ENV: "production" };

  async function buildAndAsk(serverExternalPackages: readonly string[]): Promise<Outcomes> {
    mkdirSync(join(project, "app/scores"), { recursive: true });
    const route =
      'import { run } from "../../program.mjs"; export const POST = async () => Response.json(await run());';
    writeFileSync(join(project, "app/scores/route.js"), route);
    writeFileSync(join(project, "next.config.mjs"), `export default ${JSON.stringify({ serverExternalPackages })};`);
    runIn(project, [...next, "build"], quiet);

    const server = spawn(next[0]!, [next[1]!, "start", "--hostname", "127.0.0.1", "--port", "0"], {
      cwd: project,
      env: { ...USER_ENVIRONMENT, ...quiet },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(server, "exit");
    try {
      for await (const line of createInterface(server.stdout)) {
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
        if (address) return (await (await fetch(`${address}/scores`, { method: "POST" })).json()) as Outcomes;
      }
      throw new Error("next start ended before it gave its address");
    } finally {
      server.kill("SIGKILL");
      await ended;
    }
  }

  test("gives Node's answers with the packages that it imports listed, as in the guide", async () => {
    const imported = PACKAGES.map(({ manifest }) => manifest.name);
    expect(imported).toEqual(expect.arrayContaining(JSON.parse(fromGuide(/serverExternalPackages: (\[.+?\])/))));
    expect(await buildAndAsk(imported)).toEqual(inNode);
  });

  test("builds without the list, and names it where it fails", async () => {
    expect(failuresAmong(await buildAndAsk([]))).toContain("score()");
  });
});
