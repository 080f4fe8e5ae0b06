// The root's `prepare` script. It fills bundle/ with the umbrella and all that it depends on, so that
// `npm install git+…` and `npm pack` work with nothing published. Nested there, no dependency's install script runs.
import { execSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";

// pnpm runs `prepare` after each install too, and a contributor has no use for the bundle.
if (process.env.npm_config_user_agent?.startsWith("npm/")) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };
  const pnpm = (args) => execSync(`npx -y ${packageManager} ${args}`, { env, stdio: ["ignore", 2, 2] });
  rmSync("bundle", { recursive: true, force: true });
  pnpm("install --frozen-lockfile --ignore-scripts");
  pnpm("build");
  // With its one development dependency, the optional queue package, which could not be added to a bundle later.
  pnpm(
    "--filter ./packages/openstbench deploy bundle --ignore-scripts " +
      "--config.node-linker=hoisted --config.package-import-method=copy",
  );
}
