import { defineConfig } from "vitest/config";

const MINUTE_MS = 60_000;

/** Integration tests that keep real time, as a live service or a queue's lease does. Nothing may run beside them. */
const REAL_TIME = [
  "packages/{services,streaming,suite,cluster}/**/*.integration.test.ts",
  "packages/openstbench/src/commands/{latency,services,worker}.integration.test.ts",
];

/** Installs with four package managers, and builds with bundlers. They would take `.ci/run` past half an hour on two cores. */
const TOOLCHAINS = ["tooling/checks/{bundlers,package-managers}.integration.test.ts"];

/** The install routes on three versions of npm, and a whole release. */
const REHEARSAL = ["tooling/rehearsal/*.integration.test.ts"];

type Project = { name: string; include: string[]; exclude?: string[]; timeoutMs: number; isParallel: boolean };

const project = ({ name, include, exclude = [], timeoutMs, isParallel }: Project) => ({
  ssr: { resolve: { conditions: ["@openstbench/source"] } },
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", "bundle/**", ...exclude],
    setupFiles: ["tooling/testing/setup.ts"],
    testTimeout: timeoutMs,
    hookTimeout: timeoutMs,
    fileParallelism: isParallel,
    // By default one core is left free, which on two cores is half of them.
    ...(isParallel && { maxWorkers: "100%" }),
    // The tests of live services wait side by side.
    ...(name === "real-time" && { maxConcurrency: 32 }),
  },
});

export default defineConfig({
  test: {
    projects: [
      {
        name: "unit",
        include: ["{packages,tooling}/**/*.test.ts"],
        exclude: ["**/*.integration.test.ts"],
        timeoutMs: 3 * MINUTE_MS,
        isParallel: true,
      },
      {
        name: "integration",
        include: ["{packages,tooling}/**/*.integration.test.ts"],
        exclude: [...REAL_TIME, ...TOOLCHAINS, ...REHEARSAL],
        timeoutMs: 15 * MINUTE_MS,
        isParallel: true,
      },
      { name: "real-time", include: REAL_TIME, timeoutMs: 15 * MINUTE_MS, isParallel: false },
      { name: "toolchains", include: TOOLCHAINS, timeoutMs: 15 * MINUTE_MS, isParallel: false },
      { name: "rehearsal", include: REHEARSAL, timeoutMs: 45 * MINUTE_MS, isParallel: false },
      { name: "parity", include: ["tooling/parity/**/*.parity.ts"], timeoutMs: 60 * MINUTE_MS, isParallel: false },
    ].map(project),
  },
});
