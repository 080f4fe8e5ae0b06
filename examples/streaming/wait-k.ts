// A toy wait-k policy: it waits for k "words" of source, then writes one word for each further one.
//   openstbench latency --source examples/audio/source --agent-script examples/streaming/wait-k.ts --clock virtual
import { type AgentStates, GenericAgent, ReadAction, WriteAction } from "openstbench";

const K = 3;
const WORD_MS = 400;

export default class WaitK extends GenericAgent {
  policy({ source, sourceSampleRate, sourceFinished, target }: AgentStates) {
    const wordsHeard = Math.floor((source.length * 1000) / sourceSampleRate / WORD_MS);
    const word = `word${target.length + 1}`;
    if (sourceFinished) return new WriteAction(word, target.length + 1 >= wordsHeard);
    return wordsHeard - target.length >= K ? new WriteAction(word, false) : new ReadAction();
  }
}
