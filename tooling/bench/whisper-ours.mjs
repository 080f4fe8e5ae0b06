// Our side of the benchmark, in a process of its own so that its peak memory can be read.
import { readFileSync } from "node:fs";
import { loadWhisper } from "@openstbench/asr";

const { clips, ...settings } = JSON.parse(readFileSync(0, "utf8"));
const whisper = await loadWhisper(settings);
const start = performance.now();
const transcripts = await whisper.transcribeAll(clips, { language: "en" });
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, transcripts }));
await whisper.close();
