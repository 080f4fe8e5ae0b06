// Puts the models' classes in the place of a data set's labels, wherever the labels were read from.
import { OptionError, type Warning } from "@openstbench/core";
import { counted, optionWord } from "@openstbench/core/internal";
import type { DatasetInputs } from "../inputs.ts";
import type { MutableSample } from "../mutable-sample.ts";
import { quotedEntry, quoteSome } from "../wording.ts";
import { withoutTags } from "./inline-tags.ts";
import { EMOTION_TABLES, EVENT_TABLE, type LabelTable, TAGS_OF_EMOJI } from "./tables.ts";

/** `[Throat clearing]` is `throat_clearing`, and an emoji is the same with and without its variation selector. */
const keyOf = (label: string) =>
  label
    .normalize("NFC")
    .replace(/^\[|\]$|\uFE0F/g, "")
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

const byKey = (table: LabelTable = {}) =>
  new Map(Object.entries(table).map(([label, to]) => [keyOf(label), to?.trim() || null]));

/** Labels that no table has, with the samples that have them. */
class Unknown {
  readonly #labels = new Set<string>();
  readonly #ids = new Set<string>();

  add(label: string, { id }: MutableSample): void {
    this.#labels.add(label);
    this.#ids.add(id);
  }

  warnings(what: string, outcome: string, exampleClass: string): Warning[] {
    const labels = [...this.#labels];
    if (labels.length === 0) return [];
    const message = `No class is known for the ${what} ${quoteSome(labels, 12)}, in ${counted(this.#ids.size, "sample")}. ${outcome} Give each a class or none with ${optionWord("labels")}, as in ${quotedEntry("labels", labels[0]!, exampleClass)}.`;
    return [{ code: "unknown-label", message, samples: [...this.#ids] }];
  }
}

export function relabel(samples: readonly MutableSample[], inputs: DatasetInputs, warnings: Warning[]): void {
  const { layout = "", labels = {}, inlineEvents = layout === "nonverbal-tts" } = inputs;
  if (inputs.inlineEvents && samples.every(({ source }) => source === undefined)) {
    const remedy = `Name its column with ${optionWord("columns", ["source", "NAME"])}, or leave out ${optionWord("inlineEvents")}.`;
    throw new OptionError({ problem: "inline events are read from the source text, which no sample has", remedy });
  }
  const own = byKey(labels);
  const emotions = byKey(EMOTION_TABLES[layout]);
  const sounds = byKey(layout || inlineEvents ? EVENT_TABLE : {});
  const met = new Set([...emotions.keys(), ...sounds.keys()]);
  const classOf = (label: string, stated: typeof own) => {
    const written = keyOf(label);
    met.add(written);
    // An entry for `laugh` serves its emoji too, unless that has one of its own.
    const key = own.has(written) ? written : (TAGS_OF_EMOJI.get(written) ?? written);
    return (own.has(key) ? own : stated).get(key);
  };
  const [unknownEmotions, unknownTags] = [new Unknown(), new Unknown()];

  for (const sample of samples) {
    const { emotion, source } = sample;
    if (emotion !== undefined) {
      const found = classOf(emotion, emotions);
      if (found === null) delete sample.emotion;
      else if (found !== undefined) sample.emotion = found;
      else if (emotions.size > 0) unknownEmotions.add(emotion, sample);
    }
    // A column's other tags may well be AudioSet's own names, and the metric reports those that are not.
    let events = sample.events?.map((tag) => {
      const found = classOf(tag, sounds);
      return found === undefined ? tag : found;
    });
    if (inlineEvents && source !== undefined) {
      const inline: (string | null)[] = [];
      sample.source = withoutTags(source, (tag) => {
        const found = classOf(tag, sounds);
        if (found === undefined) unknownTags.add(tag, sample);
        else inline.push(found);
        return found !== undefined;
      });
      events = [...(events ?? []), ...inline];
    }
    if (events) sample.events = [...new Set(events.filter((event) => event !== null))];
  }

  warnings.push(...unknownEmotions.warnings("emotion", "They keep that label.", "neutral"));
  warnings.push(...unknownTags.warnings("inline tag", "It stays in the text, and is no event.", "Laughter"));
  const idle = Object.keys(labels).filter((label) => !met.has(keyOf(label)));
  if (idle.length === 0) return;
  const message = `A class is given for ${quoteSome(idle, 12)}, but no sample has that label. The data set's own label comes first, as in ${quotedEntry("labels", "calm", "neutral")}.`;
  warnings.push({ code: "unused-label", message });
}
