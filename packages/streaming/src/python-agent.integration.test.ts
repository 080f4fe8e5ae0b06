import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { outcomesOf, sourcesOf, tone } from "../test/audio.ts";
import { pythonAgent, type RunAgentOptions, runAgent } from "./index.ts";

const SCRIPT = `
import os
from openstbench import AgentPipeline, GenericAgent, ReadAction, SpeechSegment, WriteAction
from openstbench.latency.basics import AgentStates

class Counter(GenericAgent):
    def policy(self, states: AgentStates):
        if len(states.target) < len(states.source) // 1600:
            self.record_model_inference_time(0.5)
            return WriteAction("wört", finished=False)
        return WriteAction("end", finished=True) if states.source_finished else ReadAction()

class Speaker(GenericAgent):
    def policy(self):
        if not self.states.source:
            return WriteAction("", finished=True) if self.states.source_finished else ReadAction()
        config = {"transcript": self.states.source.pop(0), "model_inference_time": 1}
        return WriteAction(SpeechSegment(content=[0.5] * 1200, sample_rate=24000, config=config), finished=False)

class Cascade(AgentPipeline):
    def __init__(self):
        super().__init__([Counter(), Speaker()])

class Unreliable(GenericAgent):
    def policy(self, states):
        if not states.source:
            return ReadAction()
        level = states.source[0]
        os.write(1, b"reply {}\\n" if level == 0 else b"")
        if level == 0.25:
            raise ValueError("no luck")
        if level == 0.5:
            os._exit(7)
        while level == 0.75:
            pass
        return WriteAction("fine", finished=True)
`;

async function run(className: string, clips: Parameters<typeof sourcesOf>[0], options?: RunAgentOptions) {
  const agent = pythonAgent({ script: join(folderWith({ "agent.py": SCRIPT }), "agent.py"), className });
  return (await runAgent(agent, sourcesOf(clips), { clock: "virtual", ...options })).samples;
}

test("a Python agent runs without the Python package", async () => {
  expect(await run("Counter", { a: tone(250) })).toMatchObject([
    { hypothesis: "wört wört end", trace: { modelMs: 1000, output: { delays: [100, 200, 250] } } },
  ]);
});

test("a Python pipeline speaks", async () => {
  const [sample] = await run("Cascade", { a: tone(150) }, { task: "s2s" });
  expect(sample?.trace).toMatchObject({ modelMs: 2500, output: { delays: [100, 150], durationsMs: [50, 50] } });
  expect(sample).toMatchObject({ hypothesis: "wört end", targetAudio: tone(100, 0.5, 24000) });
});

test("raising, exiting and hanging each cost one sample, and printing none", async () => {
  const clips = Object.fromEntries([0, 0.25, 0.5, 0.75, 1].map((level) => [`level ${level}`, tone(20, level)]));
  const samples = await run("Unreliable", clips, { timeLimitMs: 4000 });
  expect(outcomesOf(samples)).toEqual(["fine", "agent-error", "agent-exited", "time-limit", "fine"]);
  expect(samples[1]?.absent?.trace?.reason).toBe("the agent raised ValueError: no luck");
});

test("a wrong class or interpreter is refused", async () => {
  await expect(run("Countr", { a: tone(20) })).rejects.toThrow(/no class named Countr; it defines Counter, Speaker/);
  const agent = pythonAgent({ script: import.meta.filename, className: "A", python: join(folderWith(), "python") });
  await expect(runAgent(agent, sourcesOf({ a: tone(20) }))).rejects.toThrow(/could not be started/);
});
