import { defineConfig } from "vitest/config";

const MINUTE_MS = 60_000;

const project = (name: string, include: string[], timeoutMs: number, fileParallelism: boolean) => ({
  ssr: { resolve: { conditions: ["@openstbench/source"] } },
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", "bundle/**", ...(name === "unit" ? ["**/*.integration.test.ts"] : [])],
    setupFiles: ["tooling/testing/setup.ts"],
    testTimeout: timeoutMs,
    hookTimeout: timeoutMs,
    fileParallelism,
    // By default one core is left free, which on two cores is half of them.
    ...(fileParallelism && { maxWorkers: "100%" }),
    // The tests of live services wait in real time, side by side.
    ...(name === "integration" && { maxConcurrency: 32 }),
  },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["{packages,tooling}/**/*.test.ts"], 3 * MINUTE_MS, true),
      project("integration", ["{packages,tooling}/**/*.integration.test.ts"], 15 * MINUTE_MS, false),
      project("parity", ["tooling/parity/**/*.parity.ts"], 60 * MINUTE_MS, false),
    ],
  },
});
