import type { SuitePlan } from "./plan.ts";
import type { SetOutputs } from "./set-outputs.ts";

/**
 * Each set with its systems' outputs, in the suite's order. `stopped` says, by name, why systems did not finish, and
 * gains those that were never reached.
 */
export async function collectOutputs(plan: SuitePlan, stopped: Map<string, string>): Promise<Map<string, SetOutputs>> {
  const sets = new Map<string, SetOutputs>();
  for (const { set, participants } of plan.sets) {
    const { systems, warnings }: SetOutputs = { systems: [], warnings: [...set.warnings] };
    for (const participant of participants) {
      const { name } = participant.definition;
      const due = plan.dues.find(({ assignment }) => assignment.set === set && assignment.entrant.name === name);
      const own = "system" in participant ? participant : await due!.assignment.collect();
      if ("unfinished" in own) {
        if (!stopped.has(name)) stopped.set(name, own.unfinished ?? "no sample could be sent to it.");
        const message = `It did not finish, and is left out: ${stopped.get(name)}`;
        warnings.push({ code: "system-unfinished", message, system: name });
      } else {
        systems.push(own.system);
        warnings.push(...(due?.warnings ?? []), ...own.warnings);
      }
    }
    sets.set(set.name, { systems, warnings });
  }
  return sets;
}
