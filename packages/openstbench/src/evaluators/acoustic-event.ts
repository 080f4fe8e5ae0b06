import { parse } from "node:path";
import { InputError, OptionError, skipIfLacking, type WorkContext } from "@openstbench/core";
import { checkOptions } from "@openstbench/core/internal";
import type { Input } from "@openstbench/dataset";
import { computeEventContentMap, type EventContentMap, type SEDFrameScores } from "@openstbench/events";
import { detectorMetric, type EventDetector } from "./detector-metric.ts";
import { Evaluator, lackingInput, loadForEvaluator, oneSystem } from "./evaluator.ts";
import { type EventViews, eventViewsOf, writeEventViews } from "./event-views.ts";
import { type Clips, INPUT, LIST, OBJECT, TEXT, WORK_RULES } from "./options.ts";
import { type EvaluatorResult, resultOf, unrounded } from "./results.ts";

/** The detector that hears the clips. The evaluator's `cleanup()` closes it. */
export type AcousticEventEvaluatorOptions = WorkContext & { readonly detector: EventDetector };

/** A system's clips, and the tags to look for in them. */
export type AcousticEventInputs = {
  readonly targetAudio: Clips;
  /** The events that each clip should hold. */
  readonly referenceTags: Input<string | readonly string[]>;
  /** Default: every tag of the references. */
  readonly eventClasses?: readonly string[];
  readonly sampleIds?: Input<string | number>;
  /** Where to write the result's `metrics` and `coverage`, as `metrics_acoustic_events.json`. Default: nowhere. */
  readonly outputDir?: string;
};

/** The figures by class are there unless no clip could be scored. `metrics` and `coverage` always are. */
export type AcousticEventResult = EvaluatorResult<"event_content_map"> &
  Partial<Omit<EventContentMap, "event_content_map">> &
  EventViews;

/** Whether laughter, sighs and other tagged sounds of the source are heard in a system's speech. */
export class AcousticEventEvaluator extends Evaluator {
  readonly detector: EventDetector;

  constructor(options: AcousticEventEvaluatorOptions) {
    if (typeof options?.detector?.predictFile !== "function") {
      throw new OptionError({
        problem: "AcousticEventEvaluator has no detector",
        remedy: "Pass { detector: new BEATsStrongEventDetector() }.",
      });
    }
    checkOptions("AcousticEventEvaluator", options, { ...WORK_RULES, detector: OBJECT });
    super(options);
    this.detector = options.detector;
  }

  /** Frame scores by id, which by default comes from the file's name. A bad clip is an error. */
  async detect(audio: Clips, sampleIds?: Input<string | number>): Promise<Map<string, SEDFrameScores>> {
    if (audio === undefined) throw lackingInput("detect", "audio");
    // The reader names the clips of file URLs.
    const stems =
      Array.isArray(audio) && audio.every((clip) => typeof clip === "string" && !clip.startsWith("file:"))
        ? audio.map((path) => parse(path).name)
        : undefined;
    const { systems } = await loadForEvaluator({ targetAudio: oneSystem(audio), ids: sampleIds ?? stems });
    const scores = new Map<string, SEDFrameScores>();
    const { samples } = systems[0]!;
    for (const sample of samples) {
      this.shared.signal?.throwIfAborted();
      const lack = skipIfLacking(sample, ["targetAudio"]);
      if (lack)
        throw new InputError({ problem: lack.reason, remedy: "Check the path. evaluateAll leaves such a clip out." });
      scores.set(sample.id, await this.detector.predictFile(sample.targetAudio!, sample.id));
      this.shared.onProgress?.({ task: "events", done: scores.size, total: samples.length, unit: "samples" });
    }
    return scores;
  }

  /** The same as `computeEventContentMap`. */
  evaluate(...inputs: Parameters<typeof computeEventContentMap>): EventContentMap {
    return computeEventContentMap(...inputs);
  }

  /** `detect` and `evaluate` in one, with clips and tags paired as in the other evaluators. */
  async evaluateAll(inputs: AcousticEventInputs): Promise<AcousticEventResult> {
    checkOptions("evaluateAll", inputs, {
      targetAudio: INPUT,
      referenceTags: INPUT,
      eventClasses: LIST,
      sampleIds: INPUT,
      outputDir: TEXT,
    });
    const { targetAudio, referenceTags, eventClasses, sampleIds, outputDir } = inputs;
    if (targetAudio === undefined || referenceTags === undefined)
      throw lackingInput("event_content_map", "targetAudio and referenceTags");
    const loaded = await loadForEvaluator({
      events: referenceTags,
      targetAudio: oneSystem(targetAudio),
      ids: sampleIds,
    });
    const tags = loaded.systems[0]!.samples.flatMap(({ events }) => events ?? []);
    const metric = detectorMetric(this.detector, [...new Set(eventClasses?.length ? eventClasses : tags.sort())]);
    const { run, scores, warnings } = await this.score(loaded, [{ key: "event_content_map", id: metric.id, metric }]);
    const byClass = run.result.systems[0]!.scores[metric.id]!.details as EventContentMap | undefined;
    const result = resultOf(scores, warnings, unrounded);
    const views = eventViewsOf(run, metric);
    if (outputDir !== undefined) await writeEventViews(outputDir, views);
    return { ...byClass, ...result, ...views, warnings: [...(byClass?.warnings ?? []), ...(result.warnings ?? [])] };
  }

  override async cleanup(): Promise<void> {
    await super.cleanup();
    await this.detector.close?.();
  }
}
