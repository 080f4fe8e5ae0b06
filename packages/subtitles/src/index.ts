export { parseSubtitles } from "./parse.ts";
