// The stand-ins on any device. The small ones are held to what their publishers' code gave.
import { loadWhisper } from "@openstbench/asr";
import { loadBleurt } from "@openstbench/bleurt";
import { loadComet, loadCometKiwi, loadXcomet } from "@openstbench/comet";
import { loadDnsmos } from "@openstbench/dnsmos";
import { loadEmotion } from "@openstbench/emotion";
import { loadMetricx } from "@openstbench/metricx";
import type { Device, ModelOptions, TranslationScorer, TranslationSegment } from "@openstbench/runtime";
import { loadModel } from "@openstbench/runtime/internal";
import { loadResemblyzer, loadWavlm } from "@openstbench/speaker";
import { loadUtmos } from "@openstbench/utmos";
import whisperAnswers from "../../packages/asr/src/vectors/stand-in-multilingual.json" with { type: "json" };
import { ENGLISH, expectAnswer, STAND_IN_CASES } from "../../packages/asr/test/cases.ts";
import { writeWhisper } from "../../packages/asr/test/stand-in.ts";
import xcometAnswers from "../../packages/comet/src/vectors/xcomet.json" with { type: "json" };
import * as comet from "../../packages/comet/test/models.ts";
import {
  AWKWARD_SEGMENTS,
  expectXcometAnswers,
  writeXcomet,
  type XcometAnswers,
} from "../../packages/comet/test/xcomet.ts";
import { MODEL_FOLDER } from "../../packages/dnsmos/test/clips.ts";
import { BEATS } from "../../packages/events/src/beats.ts";
import resemblyzerAnswers from "../../packages/speaker/src/vectors/resemblyzer.json" with { type: "json" };
import { writeResemblyzerStandIn } from "../../packages/speaker/test/resemblyzer-stand-in.ts";
import { folderWith } from "./folders.ts";
import { opened } from "./opened.ts";
import { expectScores } from "./scores.ts";
import { type RecordedClip, recordedClip, speechOf } from "./speech.ts";
import { expandText, type RecordedText, standIn, standInAnswers } from "./stand-ins.ts";

type TextCase = { source?: RecordedText; hypothesis: RecordedText; reference: RecordedText; score: number };
type ClipAnswers = { tolerance: { embedding: number }; cases: (RecordedClip & { embedding: number[] })[] };

/** The short ones. They make one batch, with padding. */
const TEXT_CASES = 7;

type TextAnswers = { readonly cases: readonly { score: number }[]; readonly tolerance: number };

async function expectTextScores(
  loading: Promise<TranslationScorer>,
  segments: readonly TranslationSegment[],
  { cases, tolerance }: TextAnswers,
): Promise<void> {
  const { scores } = await (await opened(loading)).score(segments.slice(0, TEXT_CASES));
  const expected = cases.slice(0, TEXT_CASES).map(({ score }) => score);
  expectScores(scores, expected, tolerance);
}

function checkText(name: string, load: (options: ModelOptions) => Promise<TranslationScorer>, device: Device) {
  const answers = standInAnswers<{ cases: TextCase[]; tolerance: number }>(name);
  const segments = answers.cases.map(({ source = "", hypothesis, reference }) => ({
    source: expandText(source),
    hypothesis: expandText(hypothesis),
    references: [expandText(reference)],
  }));
  return expectTextScores(load({ model: standIn(name).folder, device }), segments, answers);
}

function withNumerals(name: string, device: Device): ModelOptions {
  const model = folderWith();
  comet.writeWithNumerals(name, model);
  return { model, device };
}

const checkComet = (device: Device) =>
  expectTextScores(loadComet(withNumerals("comet-da", device)), comet.SPELT_SEGMENTS, {
    ...comet.DA,
    cases: comet.SHORT_CASES,
  });

const checkKiwi = (device: Device) =>
  expectTextScores(loadCometKiwi(withNumerals("comet-kiwi", device)), comet.SPELT_KIWI_SEGMENTS, {
    ...comet.KIWI,
    cases: comet.SHORT_KIWI_CASES,
  });

async function checkXcomet(device: Device): Promise<void> {
  const model = folderWith();
  writeXcomet(model);
  const got = await (await opened(loadXcomet({ model, device }))).score(AWKWARD_SEGMENTS.slice(0, 2));
  const { scores, spans } = xcometAnswers.withReference as XcometAnswers;
  expectXcometAnswers(got, { scores: scores.slice(0, 2), spans: spans.slice(0, 2) });
}

async function checkXVector(device: Device): Promise<void> {
  const { cases, tolerance } = standInAnswers<ClipAnswers>("wavlm-xvector");
  const model = await opened(loadWavlm({ model: standIn("wavlm-xvector").folder, device }));
  const embedding = await model.embed(await recordedClip(cases[0]!));
  expectScores(embedding.subarray(0, 16), cases[0]!.embedding, tolerance.embedding);
}

async function checkResemblyzer(device: Device): Promise<void> {
  const model = await opened(loadResemblyzer({ model: writeResemblyzerStandIn(folderWith()), device }));
  const { seconds, embedding } = resemblyzerAnswers.standIn[0]!;
  expectScores((await model.embed(await speechOf(seconds))).subarray(0, embedding.length), embedding, 1e-5);
}

async function checkWhisper(device: Device): Promise<void> {
  const whisper = await opened(loadWhisper({ model: writeWhisper(folderWith()), device }));
  const index = STAND_IN_CASES.multilingual.findIndex(({ wordTimestamps }) => wordTimestamps);
  const { name: _name, clips: _clips, ...options } = STAND_IN_CASES.multilingual[index]!;
  expectAnswer(await whisper.transcribe(ENGLISH, options), whisperAnswers.answers[index]!);
}

type DeviceCase = { readonly name: string; check(device: Device): Promise<void> };

export const DEVICE_CASES: readonly DeviceCase[] = [
  { name: "comet-da", check: checkComet },
  { name: "comet-kiwi", check: checkKiwi },
  { name: "xcomet", check: checkXcomet },
  { name: "metricx-24", check: (device) => checkText("metricx-24", loadMetricx, device) },
  { name: "bleurt", check: (device) => checkText("bleurt", loadBleurt, device) },
  { name: "wavlm-xvector", check: checkXVector },
  { name: "resemblyzer", check: checkResemblyzer },
  { name: "whisper", check: checkWhisper },
];

const loaded = async (loading: Promise<{ close(): Promise<void> }>) => (await loading).close();
const fileOf = (name: string, device: Device) => ({ model: standIn(name).file, device });

/** These are only loaded, which throws unless the device gives the processor's answers. A recorded clip would take minutes. */
export const PROOF_CASES: readonly DeviceCase[] = [
  { name: "UTMOS", check: (device) => loaded(loadUtmos(fileOf("utmos", device))) },
  { name: "WavLM-large with ECAPA-TDNN", check: (device) => loaded(loadWavlm(fileOf("wavlm-ecapa", device))) },
  { name: "emotion2vec+", check: (device) => loaded(loadEmotion({ model: standIn("emotion2vec").folder, device })) },
  { name: "DNSMOS", check: (device) => loaded(loadDnsmos({ model: MODEL_FOLDER, device })) },
  { name: "BEATs", check: (device) => loaded(loadModel(BEATS, fileOf("beats", device))) },
  {
    name: "Whisper at int8",
    check: (device) => loaded(loadWhisper({ model: writeWhisper(folderWith()), device, precision: "int8" })),
  },
];
