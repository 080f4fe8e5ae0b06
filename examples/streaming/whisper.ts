// Speech in any of Whisper's languages to English text, by local agreement (Liu et al., 2020): every second it
// translates all that it has heard, and commits the words on which the last two translations agree.
// It is meant for single utterances, and matches words by position, so a rewording can repeat or drop some.
//   openstbench latency --source examples/audio/source --target examples/streaming/references.tsv \
//     --agent-script examples/streaming/whisper.ts --clock virtual --quality
import { type AgentStates, GenericAgent, loadWhisper, ReadAction, WriteAction } from "openstbench";

const STEP_SECONDS = 1;

// Loaded with the script, so that no sample is charged for it.
const whisper = await loadWhisper({ model: process.env.WHISPER_MODEL ?? "base" });

export default class LocalAgreement extends GenericAgent {
  #translatedSamples = 0;
  #previous: string[] = [];
  #committed = 0;

  override async reset() {
    await super.reset();
    this.#translatedSamples = 0;
    this.#previous = [];
    this.#committed = 0;
  }

  async policy({ source, sourceSampleRate, sourceFinished }: AgentStates) {
    const newSeconds = (source.length - this.#translatedSamples) / sourceSampleRate;
    if (!sourceFinished && newSeconds < STEP_SECONDS) return new ReadAction();
    this.#translatedSamples = source.length;

    const words = await this.#translate(Float32Array.from(source), sourceSampleRate);
    const firstChange = words.findIndex((word, i) => i >= this.#committed && word !== this.#previous[i]);
    const stable = words.slice(this.#committed, sourceFinished || firstChange === -1 ? undefined : firstChange);
    this.#previous = words;
    this.#committed += stable.length;
    return stable.length > 0 || sourceFinished ? new WriteAction(stable.join(" "), sourceFinished) : new ReadAction();
  }

  async #translate(samples: Float32Array, sampleRate: number): Promise<string[]> {
    const startedAt = performance.now();
    const { text } = await whisper.transcribe({ samples, sampleRate }, { task: "translate", temperatures: [0] });
    this.recordModelInferenceTime((performance.now() - startedAt) / 1000);
    return text.split(/\s+/).filter(Boolean);
  }
}
