// A batch system for `openstbench bench`: Whisper translates each clip into English, and a voice says the result.
//   node translate.js MODEL VOICE MANIFEST OUT
// VOICE is espeak-ng, or copy, which needs nothing installed and passes the source on as it is.
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { decodeAudio, encodeWav, loadWhisper } from "openstbench";

const [model, voice, manifest, out] = process.argv.slice(2);
const whisper = await loadWhisper({ model });

for (const line of readFileSync(manifest, "utf8").trim().split("\n")) {
  const sample = JSON.parse(line);
  const source = await decodeAudio(sample.source_audio);
  const { text } = await whisper.transcribe(source, {
    task: "translate",
    language: sample.source_lang,
    temperatures: [0],
  });
  if (voice === "copy") writeFileSync(sample.target_audio, encodeWav(source));
  else execFileSync(voice, ["-v", "en-us", "-w", sample.target_audio, "--stdin"], { input: text });
  // A line as each sample ends, so that an interrupted run loses no finished one.
  appendFileSync(out, `${JSON.stringify({ id: sample.id, hypothesis: text })}\n`);
}
await whisper.close();
