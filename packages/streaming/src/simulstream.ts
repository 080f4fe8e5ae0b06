import { OptionError } from "@openstbench/core";
import { checkOptionNames, disposable, optionWord } from "@openstbench/core/internal";
import { parseUrl, shownUrl } from "./http.ts";
import { checkPositive } from "./settings.ts";
import { connectToProcessor } from "./simulstream-http.ts";
import { connectToSocket } from "./simulstream-socket.ts";
import type { StreamingSystem } from "./system.ts";

/** The simulstream server to feed. The address's scheme chooses the protocol. */
export type SimulstreamAgentOptions = {
  /** `ws://…` for the WebSocket server, `http://…` for the processor service. */
  readonly url: string;
  /**
   * The WebSocket server's `speech_chunk_size`, in milliseconds. With it delays are exact; without it they include the
   * server's computing time.
   */
  readonly chunkMs?: number;
};

/** A system served by simulstream. As many samples can run at once as the server has processors. */
export function simulstreamAgent(options: SimulstreamAgentOptions): StreamingSystem<AsyncDisposable> {
  checkOptionNames("simulstreamAgent", options, ["url", "chunkMs"]);
  const { url: address, chunkMs } = options;
  const url = parseUrl(address, ["ws:", "wss:", "http:", "https:"]);
  const overSocket = url.protocol.startsWith("ws");
  checkPositive("the chunk size", chunkMs);
  if (!overSocket && chunkMs !== undefined) {
    throw new OptionError({ problem: "the HTTP service states its own chunk size", remedy: "Leave it out." });
  }
  return {
    identity: async () => ({ simulstream: shownUrl(url), chunkMs }),
    check({ task, clock }) {
      if (task === "s2s")
        throw new OptionError({ problem: "simulstream gives only text", remedy: "Use the task s2t." });
      if (!overSocket || chunkMs !== undefined || clock === "real") return;
      throw new OptionError({
        problem: "replies over the WebSocket can be timed only in real time, unless the chunk size is known",
        remedy: `Give the server's speech_chunk_size in milliseconds (${optionWord("chunkMs")}), or use the real clock.`,
      });
    },
    connect: async (signal) =>
      disposable(await (overSocket ? connectToSocket(url, chunkMs, signal) : connectToProcessor(url, signal))),
  };
}
