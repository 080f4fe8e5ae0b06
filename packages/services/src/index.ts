export { type ServiceAgentOptions, serviceAgent } from "./service-agent.ts";
