# yaml-language-server: $schema=../../packages/suite/schemas/suite.json
# Runs from a clone, with no key: openstbench bench examples/suite/suite.yaml --out results
sets:
  # Text alone, but enough of it for intervals and a verdict.
  talks: { path: ../talks/test-set.tsv, metrics: [chrf, bleu] }
  sentences: { path: ../manifest.csv, metrics: [chrf, bleu, wer, slc-0.2] }
  # Two of the same clips, to show a set that is there for one aspect.
  timing: { path: ../manifest.csv, limit: 2, metrics: [laal, start-offset, rtf] }
systems:
  # Write espeak-ng for copy, if you have it, and this system speaks English.
  whisper-offline: { batch: [node, translate.js, base, copy, "{manifest}", "{out}"], sets: [sentences] }
  whisper-live: { agent: ../streaming/whisper.ts, clock: virtual, segment_size: 500, sets: [sentences, timing] }
  piper: { outputs: { talks: { hypothesis: ../talks/fluent.en }, sentences: { system: piper } } }
  espeak: { outputs: { talks: { hypothesis: ../talks/literal.en }, sentences: { system: espeak } } }
models: { asr: base }
