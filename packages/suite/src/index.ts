export { type RunSuiteOptions, runSuite, type SuiteOutputs } from "./run-suite.ts";
