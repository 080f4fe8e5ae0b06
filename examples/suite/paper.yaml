# yaml-language-server: $schema=../../packages/suite/schemas/suite.json
# The six data sets of the OpenSTBench paper. Point each path at your download (docs/datasets.md), and begin with
#   openstbench bench examples/suite/paper.yaml --out results --dry-run
# The paper's directions, subsets and label tables are not published, so the scores will not equal its own.
sets:
  mslt: { path: data/MSLT_Corpus, layout: mslt, split: dev, source_lang: en, target_lang: zh }
  ravdess: { path: data/ravdess, layout: ravdess, source_lang: en, target_lang: zh }
  mcae-spps: { path: data/MCAE-SPPS, layout: mcae-spps, source_lang: zh, target_lang: en }
  nonverbal-tts: { path: data/NonverbalTTS, layout: nonverbal-tts, split: test, source_lang: en, target_lang: zh }
  # We do not know the files of the last two. Look at your download: choose parquet or audiofolder, and put its
  # columns' names for the words in capitals.
  paired:
    path: data/openstbench-paired-set
    layout: audiofolder
    columns: { source_audio: SOURCE_AUDIO_COLUMN, speaker_audio: SPEAKER_AUDIO_COLUMN }
    source_lang: en
    target_lang: zh
    metrics: [speaker-wavlm, speaker-resemblyzer]
  synparaspeech:
    path: data/SynParaSpeech
    layout: parquet
    columns: { source_audio: AUDIO_COLUMN, source: TEXT_COLUMN }
    inline_events: true
    limit: 1000
    source_lang: zh
    target_lang: en
    metrics: [event-map]
systems:
  openai: { service: openai, concurrency: 4 } # OPENAI_API_KEY
  qwen: { service: qwen, model: qwen3-livetranslate-flash-realtime, concurrency: 4 } # DASHSCOPE_API_KEY
  gemini: { service: gemini, concurrency: 4 } # GOOGLE_API_KEY
  # Add offline models as batch programs, in the manner of translate.js:
  # seamless: { batch: [python, run_seamless.py, "{manifest}", "{out}"] }
