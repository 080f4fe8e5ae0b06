// Speech in any of Whisper's languages to English text, by local agreement (Liu et al., 2020): every second it
// translates all that it has heard, and commits the words on which the last two translations agree.
// It is meant for single utterances. Committed words stay, even if a later translation rewords them.
//   openstbench latency --source examples/audio/source --target examples/streaming/references.tsv \
//     --agent-script examples/streaming/whisper.ts --clock virtual --quality
import { type AgentStates, GenericAgent, loadWhisper, ReadAction, WriteAction, wer } from "openstbench";

const STEP_SECONDS = 1;

// Loaded with the script, so that no sample is charged for it.
const whisper = await loadWhisper({ model: process.env.WHISPER_MODEL ?? "base" });

/** The words after the beginning that is nearest to `said`. Going by position would repeat or drop words after a rewording. */
function continuation(words: readonly string[], said: readonly string[]): string[] {
  const references = [said.join(" ")];
  const editsUpTo = (length: number) => wer([{ hypothesis: words.slice(0, length).join(" "), references }]).edits;
  const edits = Array.from({ length: words.length + 1 }, (_, length) => editsUpTo(length));
  return words.slice(edits.lastIndexOf(Math.min(...edits)));
}

export default class LocalAgreement extends GenericAgent {
  #translatedSamples = 0;
  #previous: string[] = [];
  #committed: string[] = [];

  override async reset() {
    await super.reset();
    this.#translatedSamples = 0;
    this.#previous = [];
    this.#committed = [];
  }

  async policy({ source, sourceSampleRate, sourceFinished }: AgentStates) {
    const newSeconds = (source.length - this.#translatedSamples) / sourceSampleRate;
    if (!sourceFinished && newSeconds < STEP_SECONDS) return new ReadAction();
    this.#translatedSamples = source.length;

    const words = await this.#translate(Float32Array.from(source), sourceSampleRate);
    const [fresh, earlier] = [continuation(words, this.#committed), continuation(this.#previous, this.#committed)];
    const firstChange = fresh.findIndex((word, i) => word !== earlier[i]);
    const stable = sourceFinished || firstChange === -1 ? fresh : fresh.slice(0, firstChange);
    this.#previous = words;
    this.#committed.push(...stable);
    return stable.length > 0 || sourceFinished ? new WriteAction(stable.join(" "), sourceFinished) : new ReadAction();
  }

  async #translate(samples: Float32Array, sampleRate: number): Promise<string[]> {
    const startedAt = performance.now();
    const { text } = await whisper.transcribe({ samples, sampleRate }, { task: "translate", temperatures: [0] });
    this.recordModelInferenceTime((performance.now() - startedAt) / 1000);
    return text.split(/\s+/).filter(Boolean);
  }
}
