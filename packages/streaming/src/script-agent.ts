import { fork } from "node:child_process";
import { resolve } from "node:path";
import { OptionError, type Skip } from "@openstbench/core";
import { checkOptionNames, disposable } from "@openstbench/core/internal";
import { shippedFile } from "@openstbench/core/internal/node";
import { AgentProcess } from "./child.ts";
import { ReportedFailure } from "./failure.ts";
import { OWN_GROUP } from "./process-groups.ts";
import type { Recording } from "./record.ts";
import { scriptDigest } from "./script-digest.ts";
import type { Connection, StreamingSystem } from "./system.ts";

/** Where the agent's code is. It is imported in a process of its own, never in yours. */
export type ScriptAgentOptions = {
  /** A TypeScript or JavaScript module. */
  readonly script: string;
  /** The class (built with no arguments), agent or function to take from it. Default: the default export. */
  readonly exportName?: string;
  /** Package names, and the files that the script gets for them wherever it lies. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** The folder that the agent runs in. Default: the current one, from which `script` starts either way. */
  readonly cwd?: string;
};

const hostProgram = () =>
  shippedFile("@openstbench/streaming", "script-host.js", () => new URL("../dist/script-host.js", import.meta.url));

export type HostReply = { ready: true } | { unusable: string } | { recording: Recording } | { failure: Skip };

/**
 * Runs a script's agent and its clock in a process of their own. Only the time limit stays here, so it holds whatever
 * the agent does; a process that hangs or exits is replaced for the next sample.
 */
export function scriptAgent(options: ScriptAgentOptions): StreamingSystem<AsyncDisposable> {
  checkOptionNames("scriptAgent", options, ["script", "exportName", "aliases", "cwd"]);
  const { script, exportName, cwd } = options;
  return {
    identity: async () => ({ script: await scriptDigest(script), exportName }),
    async connect(signal) {
      const load: ScriptAgentOptions = { ...options, script: resolve(script) };
      const child = fork(hostProgram(), [JSON.stringify(load)], {
        cwd,
        serialization: "advanced",
        execArgv: [],
        detached: OWN_GROUP,
        // Standard output is for scores, so what the agent prints joins the diagnostics.
        stdio: ["ignore", 2, 2, "ipc"],
      });
      const host = new AgentProcess<HostReply>(child, () => child.connected && child.disconnect());
      child.on("message", (reply: HostReply) => host.receive(reply));
      await host.loaded(signal, (first) => {
        const remedy = "The script must load, and export a class that extends GenericAgent or an async generator.";
        if ("unusable" in first) throw new OptionError({ file: script, problem: first.unusable, remedy });
      });
      return disposable<Connection>({
        close: () => host.close(),
        async record(job, limit) {
          // A failure to send means that the process has ended, which `reply` reports.
          child.send(job, () => {});
          const reply = await host.reply(limit.signal);
          if ("recording" in reply) return reply.recording;
          throw new ReportedFailure((reply as { failure: Skip }).failure);
        },
      });
    },
  };
}
