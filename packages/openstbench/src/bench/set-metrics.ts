// Which metrics each set of a suite is scored by, and so which systems are worth running on it.
import { isOpenSTBenchError, type ResultWarning, type Sample, type System } from "@openstbench/core";
import { LAYOUTS } from "@openstbench/dataset/internal";
import { concerning, type OpenSet, type Participant } from "@openstbench/suite/internal";
import { type Selected, type SelectionContext, selectMetrics } from "../catalogue/select.ts";
import { withStandIns } from "../stand-in.ts";

export type Choosing = Omit<SelectionContext, "samples">;

/** `names` are the metrics that the set asks for. `idle` are the systems that none of them could score. */
export type ChosenSet = OpenSet & { readonly names: readonly string[]; readonly idle: readonly string[] };

/** The names that these samples allow, each with its metrics. */
export async function allowedAmong(names: readonly string[], samples: readonly Sample[], choosing: Choosing) {
  const allowed = new Map<string, Selected[]>();
  for (const name of names) {
    try {
      allowed.set(name, await selectMetrics([name], { ...choosing, samples }));
    } catch (error) {
      if (!isOpenSTBenchError(error) || error.code !== "OPENSTBENCH_OPTION") throw error;
    }
  }
  return allowed;
}

/** A system as it is stored, or as it may be once it has run. */
export const expectedOf = ({ set }: OpenSet, participant: Participant): System =>
  "system" in participant
    ? participant.system
    : { name: participant.entrant.name, samples: withStandIns(set.samples, participant.entrant.live.gives) };

async function namesFor({ set }: OpenSet, choosing: Choosing): Promise<readonly string[]> {
  const { metrics, layout } = set.keys;
  const samples = withStandIns(set.samples, ["hypothesis", "targetAudio", "trace"]);
  // A mistyped name is refused, and so is a metric that needs more than the set has.
  await concerning(set, () => selectMetrics(metrics ?? [], { ...choosing, samples }));
  if (metrics) return metrics;
  const usual = await allowedAmong((layout && LAYOUTS[layout]?.metrics) || [], samples, choosing);
  return usual.size > 0 ? [...usual.keys()] : ["default"];
}

/** Leaves out the systems that the set could not score, such as one that only writes on a set of emotions. */
export async function chooseMetrics(open: OpenSet, choosing: Choosing): Promise<ChosenSet> {
  const names = await namesFor(open, choosing);
  const participants: Participant[] = [];
  const idle: string[] = [];
  for (const participant of open.participants) {
    const { samples } = expectedOf(open, participant);
    if ((await allowedAmong(names, samples, choosing)).size > 0) participants.push(participant);
    else idle.push(participant.definition.name);
  }
  return { set: open.set, participants, names, idle };
}

export function idleWarnings({ idle, names }: ChosenSet): ResultWarning[] {
  const message = `${idle.join(", ")} cannot be scored by this set's metrics (${names.join(", ")}), and ${idle.length > 1 ? "are" : "is"} left out.`;
  return idle.length === 0 ? [] : [{ code: "nothing-to-score", message }];
}
