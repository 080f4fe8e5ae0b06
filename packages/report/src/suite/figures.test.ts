import { expect, test } from "vitest";
import { HOSTILE } from "../../test/results.ts";
import { incomplete, mixedSuite, setOf } from "../../test/suites.ts";
import { suiteFigures } from "../index.ts";

const textsOf = (svg: string) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text!.trim());

const pointsIn = (path: string) =>
  [...path.matchAll(/[ML]([\d.]+) ([\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)] as const);

/** Each line of a system on a radar of four axes, as the axes that it joins: 0 is up, and 1 is right. */
function outlineOf(svg: string, system: number): string[] {
  const [centreX, centreY] = pointsIn(/d="([^"]+)"[^>]*stroke-opacity="0.45"/.exec(svg)![1]!)[0]!;
  const axisOf = ([x, y]: readonly [number, number]) =>
    Math.hypot(x - centreX, y - centreY) < 1
      ? "centre"
      : (4 + Math.round(Math.atan2(x - centreX, centreY - y) / (Math.PI / 2))) % 4;
  const path = /d="([^"]+)" fill="none"/.exec(svg.split('class="profile"')[system + 1]!)![1]!;
  return path.split(/(?=M)/).map((line) => pointsIn(line).map(axisOf).join("-"));
}

test("a system that lacks an aspect leaves a gap on the radar, and takes no axis from the others", async () => {
  const radar = (await suiteFigures(mixedSuite())).get("radar.svg")!;
  const aspects = ["Translation", "Naturalness", "Emotion", "Latency"];
  expect(textsOf(radar).filter((text) => aspects.includes(text))).toEqual(aspects);
  expect([0, 1, 2].map((system) => outlineOf(radar, system))).toEqual([
    ["0-1", "1-2", "2-3", "3-0"],
    ["3-0"],
    ["0-1", "1-2"],
  ]);
  expect(radar).toMatch(/<desc>.*gap in the outline of text, offline.*not drawn: EMOTION-SIMILARITY on wild/);
});

test("so does a score that leaves out much, and it does not stretch its axis", async () => {
  const scores = { chrf: 50, utmos: 3, wer: 0.1, laal: 1000 };
  const run = setOf(Object.entries({ a: scores, b: { ...scores, laal: incomplete(10) } }));
  const radar = (await suiteFigures({ runs: new Map([["set", run]]) })).get("radar.svg")!;
  expect(outlineOf(radar, 1)).toEqual(["0-1", "1-2"]);
  // The interval is 950 to 1050, with a quarter of that as room on the worse side, in steps of 10.
  expect(textsOf(radar)).toContain("1080 → 950");
});

test("quality against latency is drawn for each set that has a latency, with that set's own quality", async () => {
  const run = setOf(Object.entries({ live: { chrf: 50, laal: 1000 }, offline: { chrf: 60 } }));
  const figures = await suiteFigures({ runs: new Map(Object.entries({ de: run, ja: run })) });
  expect([...figures.keys()].join(" ").replaceAll(".svg", "")).toBe(
    "radar quality-latency quality-latency-2 translation translation-2 latency latency-2",
  );
  const words = textsOf(figures.get("quality-latency-2.svg")!).filter((text) => /[a-z]/.test(text));
  expect(words.sort()).toEqual(["CHRF ↑ on ja", "LAAL (ms) ↓ on ja", "live"]);
});

test("with too few axes for a radar, each aspect is drawn by itself", async () => {
  const run = setOf(Object.entries({ a: { chrf: 50, utmos: 3 }, constructor: { chrf: 60 } }));
  const figures = await suiteFigures({ runs: new Map([["set", run]]) });
  expect([...figures.keys()]).toEqual(["translation.svg", "naturalness.svg"]);
  expect(textsOf(figures.get("translation.svg")!)).toEqual(expect.arrayContaining(["constructor", "50.00", "60.00"]));
});

test("names stay text, and those that objects have do no harm", async () => {
  const figures = await suiteFigures(mixedSuite(["__proto__", "hasOwnProperty", HOSTILE[1]!], HOSTILE.slice(4)));
  const radar = figures.get("radar.svg")!;
  expect(textsOf(radar).slice(-3)).toEqual(["__proto__", "hasOwnProperty", "&lt;img src=x onerror=window.broken=1>"]);
  expect(radar).not.toMatch(/<img|\$& |[^\P{Cc}\n]/u);
  expect(Object.keys(Object.prototype)).toEqual([]);
});
