import { shippedFile } from "@openstbench/core/internal/node";

/** Each path is written out: given a template, Turbopack quietly takes the first file that fits it. */
const PLACES = {
  "page.js": () => new URL("../dist/page.js", import.meta.url),
  "style.css": () => new URL("../dist/style.css", import.meta.url),
  "figures.js": () => new URL("../dist/figures.js", import.meta.url),
};

export type BuiltName = keyof typeof PLACES;

/** The path of a file that the build makes out of `page/`. The way is the same from `src` and from `dist`. */
export const builtFile = (name: BuiltName) => shippedFile("@openstbench/report", name, PLACES[name]);
