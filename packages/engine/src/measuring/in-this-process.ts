import type { Measurement } from "@openstbench/core";
import { Pool } from "@openstbench/core/internal";
import type { RunnerSession } from "./runner.ts";

export const modelOf = (made: Measurement<unknown>) => made.costly?.model ?? made;

/** Runs that overlap may be handed the same metric object, so it is closed only when the last has finished with it. */
const inUse = new Pool<Set<Measurement<unknown>>>((users) =>
  Promise.all([...users].map(async (made) => made.close?.())),
);

export function inThisProcess(made: Measurement<unknown>): RunnerSession {
  const { held: users, ready, release } = inUse.lease(modelOf(made), () => new Set());
  users.add(made);
  return { measure: (samples, context) => ready.then(() => made.measure(samples, context)), close: release };
}
