// The probes that the unit tests of packages/audio read. The clips, rates and offsets are kept from each recording.
import { test } from "vitest";
import { repositoryPath } from "../../paths.ts";
import { expectRecorded, readRecording } from "../recording.ts";
import { asking } from "./ask.ts";

const VECTORS = "packages/audio/src/vectors";
const ask = asking("original", "audio.py");

type Recording = { source: string; clip?: string; cases: object[] };

test("formats", () => {
  const file = `${VECTORS}/formats.json`;
  const { source, cases } = readRecording<Recording>(file);
  const folder = repositoryPath(VECTORS, "clips");
  expectRecorded(file, { source, cases: ask("formats", { cases, folder }) }, { probes: 1e-7 });
});

test("resamplers", () => {
  const file = `${VECTORS}/resamplers.json`;
  const { source, clip, cases } = readRecording<Recording>(file);
  expectRecorded(file, { source, clip, cases: ask("resamplers", { clip, cases }) }, { values: 1e-6 });
});

test("Whisper's spectrogram", () => {
  const file = `${VECTORS}/whisper-log-mel.json`;
  const { source, clip, cases } = readRecording<Recording>(file);
  const answers = { source, clip, cases: asking("base", "audio.py")("whisper_log_mel", { clip, cases }) };
  expectRecorded(file, answers, { values: 2e-5, sumOfSquares: { relative: 1e-5 } });
});

test("torchaudio's resampler and Kaldi's filter bank", () => {
  const file = `${VECTORS}/front-ends.json`;
  const recorded = readRecording<{ clip: string; resample: object[]; fbank: object[] }>(file);
  const { clip, resample, fbank } = recorded;
  const source =
    "torchaudio 2.6.0's resample, and BEATs.preprocess of OpenSTBench 1.3.0, by tooling/parity/recorded/audio.py";
  const answers = { ...recorded, source, ...ask("front_ends", { clip, resample, fbank }) };
  expectRecorded(file, answers, { values: 2e-5, sumOfSquares: { relative: 1e-6 } });
});
