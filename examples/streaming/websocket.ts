// An agent as a function: it wraps the WebSocket of a vendor that has no adapter. Install `ws` beside it, and put the
// vendor's address and messages for these invented ones.
import { on, once } from "node:events";
import { type StreamingAgent, toPcm16 } from "openstbench";
import WebSocket from "ws";

const agent: StreamingAgent = async function* (audio, { sampleRate, targetLang, signal }) {
  const socket = new WebSocket(`wss://vendor.example/translate?rate=${sampleRate}&to=${targetLang}`);
  signal.addEventListener("abort", () => socket.close());
  await once(socket, "open");
  void (async () => {
    for await (const chunk of audio) socket.send(toPcm16(chunk.samples));
    socket.send("end");
  })().catch(() => socket.close());
  for await (const [message] of on(socket, "message", { close: ["close"] })) {
    const { text, final } = JSON.parse(String(message));
    yield { replace: text };
    if (final) return;
  }
  throw new Error("The service hung up before its final result.");
};
export default agent;
