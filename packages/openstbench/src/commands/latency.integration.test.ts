import { expect, test } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { resultOfCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";

async function scoresOf(line: string, env?: NodeJS.ProcessEnv) {
  const args = ["latency", "--clock", "virtual", "--output", folderWith(), ...line.split(" ")];
  return (await resultOfCli(args, { cwd: repositoryPath("examples"), env })).systems[0]!.scores;
}

test("the wait-k toy lags alike in TypeScript and in Python", async () => {
  const run = "--source audio/source --sample-rate 16000 --metrics start-offset,al,atd --agent-script streaming/";
  const scores = await scoresOf(`${run}wait-k.ts`);
  expect(scores["start-offset"]?.value).toBe(3 * 400);
  expect(await scoresOf(`${run}wait_k.py --agent-class WaitK`)).toEqual(scores);
});

test("the Whisper agent writes before the speaker has finished", async () => {
  // English, because the smallest model's translations of other languages seldom agree from one second to the next.
  const source = "../tooling/fixtures/librispeech-clips/1688-142285-0003.flac";
  const line = `--source ${source} --agent-script streaming/whisper.ts --metrics yaal,model-rtf`;
  expect(await scoresOf(line, { WHISPER_MODEL: "tiny" })).toMatchObject({
    yaal: { scored: 1 },
    "model-rtf": { scored: 1 },
  });
});

test("speech output is transcribed for --quality and timed by the word for --speech-align", async () => {
  const folder = folderWith({
    "reference.txt": "I wanted to put this idea to the National Assembly for consideration.\n",
    "speaker.mjs": `
      import { decodeAudio } from "openstbench";
      export default async function* (audio) {
        for await (const _ of audio) break;
        yield { audio: await decodeAudio("audio/piper/fr-1.flac") };
      }`,
  });
  const system = `--agent-script ${folder}/speaker.mjs --task s2s --segment-size 1000`;
  const scoring = `--target ${folder}/reference.txt --target-language en --quality --speech-align --asr-model tiny`;
  const scores = await scoresOf(`--source audio/source/fr-1.mp3 ${system} ${scoring}`);
  expect(scores["start-offset"]?.value).toBe(1000);
  expect(scores["start-offset-speech-align"]?.value).toSatisfy((ms) => ms > 1000 && ms < 1700);
  expect(scores["asr-bleu"]?.value).toBeGreaterThan(40);
});
