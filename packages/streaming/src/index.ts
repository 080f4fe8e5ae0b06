export {
  type AgentContext,
  type AgentOutput,
  type AudioChunk,
  fromPcm16,
  type StreamingAgent,
  toPcm16,
} from "./agent.ts";
export { AgentPipeline, GenericAgent, type PolicyAgent } from "./generic-agent.ts";
export { type PythonAgentOptions, pythonAgent } from "./python-agent.ts";
export { type AgentRun, type RunAgentOptions, runAgent, type StreamingSource } from "./run.ts";
export { type ScriptAgentOptions, scriptAgent } from "./script-agent.ts";
export {
  type AgentAction,
  type AgentSegment,
  AgentStates,
  EmptySegment,
  ReadAction,
  type SegmentConfig,
  SpeechSegment,
  TextSegment,
  WriteAction,
} from "./segments.ts";
export type { StreamingOptions } from "./settings.ts";
export { type SimulevalAgentOptions, simulevalAgent } from "./simuleval.ts";
export { type SimulstreamAgentOptions, simulstreamAgent } from "./simulstream.ts";
export type { AnyAgent, StreamingSystem } from "./system.ts";
