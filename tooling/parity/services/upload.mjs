// One upload by OpenAI's JavaScript client. It runs in the folder that has the clients installed.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { OpenAI } = createRequire(`${process.cwd()}/`)("openai");
const { url, key, route, clip, type, parameters } = JSON.parse(process.argv[2]);
const file = new File([readFileSync(clip)], "clip.wav", { type });
const { text } = await new OpenAI({ apiKey: key, baseURL: url }).audio[route].create({ file, ...parameters });
process.stdout.write(JSON.stringify(text));
