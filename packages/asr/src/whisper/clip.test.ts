import { describe, expect, test } from "vitest";
import { expectAnswer } from "../../test/cases.ts";
import { follow, scriptOf } from "../../test/scripts.ts";
import vectors from "../vectors/scripts.json" with { type: "json" };
import { loadTokenizer } from "./tokenizer.ts";

const tokenizer = await loadTokenizer(51865);

describe(`windows, fallback and word times agree with ${vectors.source}`, () => {
  test.for([...vectors.answers.keys()])("script %i", async (seed) => {
    const followed = await follow(scriptOf(seed), tokenizer);
    expect(followed.calls).toEqual(vectors.answers[seed]!.calls);
    expectAnswer(followed, vectors.answers[seed]!);
  });
});

test("a clip whose every window is judged to hold no speech is silent, whatever was decoded", async () => {
  const script = scriptOf(0);
  const steps = script.steps.map((step) => ({ ...step, noSpeechProbability: 0.9, avgLogProbability: -1.5 }));
  expect(await follow({ ...script, steps }, tokenizer)).toMatchObject({ text: "", silent: true });
});
