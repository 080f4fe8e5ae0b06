// The root's `prepare` script. It fills bundle/ with the umbrella and all that it depends on, so that
// `npm install git+…` and `npm pack` work with nothing published. Nested there, no dependency's install script runs.
import { execSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";

// `prepare` also follows each install in a clone, npm's own in a git dependency included, where a bundle is of no use.
// npm sets this variable only when the result is to be packed or linked.
const { npm_package_resolved: isWanted, ...environment } = process.env;

if (isWanted) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  const env = { ...environment, TURBO_TELEMETRY_DISABLED: "1" };
  const step = (title, args) => {
    console.error(`openstbench: ${title}`);
    execSync(`npx -y ${packageManager} ${args}`, { env, stdio: ["ignore", 2, 2] });
  };
  step("1/3 installing the locked dependencies", "install --frozen-lockfile --ignore-scripts");
  step("2/3 building, which takes a few minutes", "turbo run build:js build:types --output-logs=hash-only");
  rmSync("bundle", { recursive: true, force: true });
  // With its one development dependency, the optional queue package, which could not be added to a bundle later.
  step(
    "3/3 gathering the packages",
    "--filter ./packages/openstbench deploy bundle --ignore-scripts " +
      "--config.node-linker=hoisted --config.package-import-method=copy",
  );
  console.error("openstbench: built. npm now compresses it, which takes about a minute");
}
