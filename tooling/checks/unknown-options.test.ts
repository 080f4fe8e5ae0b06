import { EndpointASRBackend } from "@openstbench/asr";
import { decodeAudio, encodeWav } from "@openstbench/audio";
import { bleu, bleuMetric } from "@openstbench/bleu";
import { characterTer, characterTerMetric } from "@openstbench/character-ter";
import { chrf, chrfMetric } from "@openstbench/chrf";
import { queueRunner } from "@openstbench/cluster";
import {
  formatLogLine,
  latency,
  latencyIdsFor,
  latencyMetric,
  parseLog,
  parseSegmentation,
  parseTextGrid,
} from "@openstbench/latency";
import { mecabTokenizer } from "@openstbench/mecab";
import { offTarget, offTargetMetric } from "@openstbench/off-target";
import { formatResult, formatSuite, reportFigures, reportPage, suiteFigures, suitePage } from "@openstbench/report";
import { resegment } from "@openstbench/resegment";
import { serviceAgent } from "@openstbench/services";
import { pythonAgent, runAgent, scriptAgent, simulevalAgent, simulstreamAgent } from "@openstbench/streaming";
import { suber, suberMetric } from "@openstbench/suber";
import { subtitleCplMetric, subtitleCpsMetric, subtitleLimits, subtitleLpbMetric } from "@openstbench/subtitle-limits";
import { parseSubtitles } from "@openstbench/subtitles";
import { runSuite } from "@openstbench/suite";
import { slc, slcMetric } from "@openstbench/temporal";
import { ter, terMetric } from "@openstbench/ter";
import { termAccuracy, termAccuracyMetric } from "@openstbench/term-accuracy";
import { cer, cerMetric, wer, werMetric } from "@openstbench/wer";
import { expect, test } from "vitest";
import { runOf } from "../../packages/report/test/runs.ts";

const CLIP = { samples: new Float32Array(160), sampleRate: 16_000 };
const SEGMENTS = [{ hypothesis: "a", references: ["a"] }];
const RUN = runOf(["a"], 1);

const METRIC_FACTORIES = {
  bleuMetric,
  chrfMetric,
  terMetric,
  werMetric,
  cerMetric,
  slcMetric,
  characterTerMetric,
  offTargetMetric,
  termAccuracyMetric,
  suberMetric,
  subtitleCplMetric,
  subtitleCpsMetric,
  subtitleLpbMetric,
  latencyMetric: (options: object) => latencyMetric({ id: "al", ...options }),
};

const CALLS: Record<string, (options: never) => unknown> = {
  ...METRIC_FACTORIES,
  bleu: (options) => bleu(SEGMENTS, options),
  chrf: (options) => chrf(SEGMENTS, options),
  ter: (options) => ter(SEGMENTS, options),
  wer: (options) => wer(SEGMENTS, options),
  cer: (options) => cer(SEGMENTS, options),
  characterTer: (options) => characterTer(SEGMENTS, options),
  offTarget: (options) => offTarget(SEGMENTS, options),
  termAccuracy: (options) => termAccuracy([{ hypothesis: "a", terms: [] }], options),
  suber: (options) => suber({ hypothesis: [], reference: [] }, options),
  subtitleLimits: (options) => subtitleLimits([], options),
  parseSubtitles: (options) => parseSubtitles("", options),
  decodeAudio: (options) => decodeAudio(CLIP, options),
  encodeWav: (options) => encodeWav(CLIP, options),
  resegment: (options) => resegment({ hypothesis: "a", sentences: ["a"] }, options),
  slc: (options) => slc([], options),
  latency: (options) => latency([], options),
  latencyIdsFor: (options) => latencyIdsFor([], options),
  parseLog: (options) => parseLog("", options),
  formatLogLine: (options) => formatLogLine({ index: 0, id: "a" }, options),
  parseSegmentation: (options) => parseSegmentation("", options),
  parseTextGrid: (options) => parseTextGrid("", options),
  mecabTokenizer,
  formatResult: (options) => formatResult(RUN.result, options),
  reportPage: (options) => reportPage(RUN, options),
  reportFigures: (options) => reportFigures(RUN, options),
  suiteFigures: (options) => suiteFigures({ runs: new Map([["a", RUN]]) }, options),
  formatSuite: (options) => formatSuite({ runs: new Map([["a", RUN]]) }, options),
  suitePage: (options) => suitePage({ runs: new Map([["a", RUN]]) }, options),
  runSuite: (options: object) => runSuite("suite.yaml", { out: "out", ...options }),
  runAgent: (options) => runAgent(async function* () {}, [{ id: "a", audio: CLIP }], options),
  scriptAgent,
  pythonAgent,
  simulevalAgent,
  simulstreamAgent,
  serviceAgent,
  queueRunner,
  EndpointASRBackend: (options) => new EndpointASRBackend(options),
};

test.for(Object.entries(CALLS))("%s refuses an unknown option by name", async ([, call]) => {
  await expect(async () => call({ mistyped: 1 } as never)).rejects.toMatchObject({
    code: "OPENSTBENCH_OPTION",
    message: expect.stringContaining('has no option "mistyped"'),
  });
});

test.for(Object.entries(METRIC_FACTORIES))("%s takes a target language", ([, make]) => {
  expect(() => make({ targetLang: "de" })).not.toThrow();
});

test("encodeWav refuses an encoding that it does not have", () => {
  expect(() => encodeWav(CLIP, { encoding: "float" as never })).toThrow("int16 or float32");
});
