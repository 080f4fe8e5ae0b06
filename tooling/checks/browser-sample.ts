// Bundled and run in Chromium by browser.integration.test.ts.
import { bleu, bleuMetric } from "@openstbench/bleu";
import { characterTer } from "@openstbench/character-ter";
import { chrf } from "@openstbench/chrf";
import { bootstrapScores, isSkip, meanOf } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";
import { latency, parseLog, parseSegmentation, sampleOfLogEntry } from "@openstbench/latency";
import { offTarget } from "@openstbench/off-target";
import { resegment } from "@openstbench/resegment";
import { suber } from "@openstbench/suber";
import { subtitleLimits } from "@openstbench/subtitle-limits";
import { ter } from "@openstbench/ter";
import { termAccuracy } from "@openstbench/term-accuracy";
import { cer, wer } from "@openstbench/wer";

export async function scoreEverything() {
  const segments = [{ hypothesis: "the cat sat on a mat", references: ["the cat sat on the mat"] }];
  const log = { index: 0, prediction: "a b c", reference: "a b c", delays: [1000, 1000, 1000], source_length: 1000 };
  const { entries } = parseLog(JSON.stringify(log), { file: "instances.log" });
  const metric = bleuMetric({ targetLang: "en" });
  const outcomes = await metric.measure([{ id: "1", ...segments[0] }]);
  const subRip = (text: string) => `1\n00:00:01,000 --> 00:00:03,000\n${text}\n`;
  return {
    bleu: bleu(segments).score,
    bleuByContract: metric.aggregate(outcomes.flatMap((outcome) => (isSkip(outcome) ? [] : [outcome.stats]))),
    chrf: chrf(segments).score,
    draws: [...bootstrapScores(meanOf(Number), [1, 2, 4, 8], { draws: 5, seed: 1 })],
    ter: ter(segments).score,
    wer: wer(segments).score,
    cer: cer([{ hypothesis: "學習", references: ["学习"] }], { targetLang: "zh" }).score,
    al: latency(
      entries.map((entry) => sampleOfLogEntry(entry)),
      { ids: ["al"] },
    ).al?.score,
    spans: await parseSegmentation("- {wav: talk.wav, offset: 1, duration: 2}", { file: "segments.yaml" }),
    parts: resegment({ hypothesis: "good day see you", sentences: ["Good day.", "See you."] }, { method: "soft" })
      .parts,
    characterTer: characterTer([{ hypothesis: "i like your bag", reference: "i like their bags" }]).score,
    suber: suber({ hypothesis: subRip("hello world how are you"), reference: subRip("Hello, world.\nHow are you?") })
      .score,
    cpl: subtitleLimits(subRip("これはAIです…"), { targetLang: "ja", maxCpl: 6 }).cpl.over[0]?.amount,
    offTarget: (await offTarget([{ hypothesis: "The train leaves in ten minutes." }], { targetLang: "de" })).score,
    terms: termAccuracy([{ source: "bank bank", hypothesis: "Bank", terms: [{ source: "bank", targets: ["Bank"] }] }])
      .score,
    spoken: wer([{ hypothesis: "Dr. Lee paid $10.", references: ["Doctor Lee paid ten dollars."] }], {
      targetLang: "en",
      textNorm: "spoken",
    }).score,
    policy: languagePolicy("ja-JP"),
  };
}
