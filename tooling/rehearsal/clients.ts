/** Real npm clients, and a shell in which one of them is `npm`. */
import { exec } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runIn, USER_ENVIRONMENT } from "../checks/projects.ts";
import { repositoryPath, workPath } from "../paths.ts";

const NPM_VERSIONS = { 10: "10.9.11", 11: "11.21.3", 12: "12.2.3" };
export const NPM_MAJORS = [10, 11, 12] as const;
export type NpmMajor = (typeof NPM_MAJORS)[number];

/** The programs from the registry, which are kept between runs. */
const KEPT = workPath("rehearsal");
export const VERDACCIO = join(KEPT, "node_modules/verdaccio");
/** npm 12 and Verdaccio need a newer Node than we do. The older clients take the one that runs the tests. */
export const NEW_NODE = join(KEPT, "node_modules/node/bin/node");

/** Gives each client a folder for the PATH, and a cache, under `tools`. */
export function installClients(tools: string): void {
  const clients = Object.fromEntries(NPM_MAJORS.map((major) => [`npm${major}`, `npm:npm@${NPM_VERSIONS[major]}`]));
  const dependencies = { ...clients, node: "24.24.0", verdaccio: "6.10.4" };
  mkdirSync(KEPT, { recursive: true });
  writeFileSync(join(KEPT, "package.json"), JSON.stringify({ dependencies, allowScripts: { node: true } }));
  runIn(KEPT, ["npm", "install", "--prefer-offline"]);
  const downloads = join(runIn(KEPT, ["npm", "config", "get", "cache"]).trim(), "_cacache");
  for (const major of NPM_MAJORS) {
    const [bin, cache] = [join(tools, `bin${major}`), join(tools, `cache${major}`)];
    for (const folder of [bin, cache]) mkdirSync(folder, { recursive: true });
    symlinkSync(major === 12 ? NEW_NODE : process.execPath, join(bin, "node"));
    for (const name of ["npm", "npx"])
      symlinkSync(join(KEPT, `node_modules/npm${major}/bin/${name}-cli.js`), join(bin, name));
    // Each installs pnpm for itself, under its own rules for scripts. Only the downloads are shared.
    symlinkSync(downloads, join(cache, "_cacache"));
  }
}

/** A user has neither pnpm nor this repository's tools. */
const USER_PATH = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes("node_modules"));

/** What a shell needs to run that npm, and no more. Builds reuse the repository's own. */
export const clientVariables = (tools: string, major: NpmMajor) => ({
  PATH: [join(tools, `bin${major}`), ...USER_PATH].join(delimiter),
  TURBO_CACHE_DIR: repositoryPath(".turbo/cache"),
  TURBO_TELEMETRY_DISABLED: "1",
});

export const userEnvironment = (tools: string, major: NpmMajor) => ({
  ...USER_ENVIRONMENT,
  ...clientVariables(tools, major),
  // Set within a script of pnpm's. It would keep a fresh clone from installing.
  pnpm_config_verify_deps_before_run: undefined,
  npm_config_cache: join(tools, `cache${major}`),
});

/** Runs a line, and gives what it printed, or throws with that. It does not block, as the registry is in this process. */
export type Shell = (line: string) => Promise<{ stdout: string; stderr: string }>;

export const shellIn =
  (cwd: string, env: NodeJS.ProcessEnv): Shell =>
  (line) =>
    new Promise((resolve, reject) => {
      exec(line, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
        error ? reject(new Error(`${line} ended with ${error.code}\n${stdout}${stderr}`)) : resolve({ stdout, stderr }),
      );
    });
