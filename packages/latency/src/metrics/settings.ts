import { checkOptions, defined, FLAG, LANGUAGE, oneOf, optionWord, POSITIVE } from "@openstbench/core/internal";
import type { LatencyUnit } from "../units.ts";

/** The settings that move latency figures. Each shows in the signature of the metrics that it moves. */
export type LatencySettings = {
  readonly targetLang?: string;
  /** `auto`, the default, is the target language's unit; with no language, the unit that the log was timed in. */
  readonly unit?: LatencyUnit | "auto";
  /** `false` paces the ideal system by the output's own length, as SimulEval's `--no-use-ref-len` does. */
  readonly useReferenceLength?: boolean;
  /** OmniSTEval's repair of SimulEval's elapsed times, which otherwise grow without bound on a long recording. */
  readonly repairElapsed?: boolean;
  /**
   * `standard` is that of SimulEval and OpenSTBench 1.3.0. `openstbench-1.2.4` depends on `segmentMs`. `simuleval-log`
   * takes a piece of speech for one token of no length, as SimulEval does when it scores a log.
   */
  readonly atdRule?: (typeof ATD_RULES)[number];
  /** The length of the pieces that the system was fed, for the rule `openstbench-1.2.4`. Default: 20. */
  readonly segmentMs?: number;
  /** The version of mweralign whose cut StreamLAAL takes. simulstream's published table has 1.0.1's. Default: 1.4.0. */
  readonly mweralign?: (typeof MWERALIGN_VERSIONS)[number];
  /** The moment of a spoken word that the SpeechAlign forms time. Default: `end`. */
  readonly wordPoint?: (typeof WORD_POINTS)[number];
  /** SimulEval's and OpenSTBench's figures for speech: silence that was sent is speech, and playback is never late. */
  readonly keepSilence?: boolean;
};

const LATENCY_UNITS = ["auto", "word", "char"] as const;
const ATD_RULES = ["standard", "openstbench-1.2.4", "simuleval-log"] as const;
const MWERALIGN_VERSIONS = ["1.4.0", "1.0.1"] as const;
const WORD_POINTS = ["end", "centre", "start"] as const;

export type Settings = Required<LatencySettings>;

const DEFAULTS: Settings = {
  targetLang: "",
  unit: "auto",
  useReferenceLength: true,
  repairElapsed: false,
  atdRule: "standard",
  segmentMs: 20,
  mweralign: "1.4.0",
  wordPoint: "end",
  keepSilence: false,
};

export function withDefaults(given: LatencySettings): Settings {
  checkOptions("latency", given, {
    targetLang: LANGUAGE,
    unit: oneOf(LATENCY_UNITS),
    useReferenceLength: FLAG,
    repairElapsed: FLAG,
    atdRule: oneOf(ATD_RULES),
    segmentMs: POSITIVE,
    mweralign: oneOf(MWERALIGN_VERSIONS),
    wordPoint: oneOf(WORD_POINTS),
    keepSilence: FLAG,
  });
  return { ...DEFAULTS, ...defined(given) };
}

/** A latency function takes these settings directly, and `score()` under `latency`. */
export function latencyWord(setting: "unit" | "repairElapsed" | "keepSilence", value: string | true): string {
  const inCode = `${setting}: ${JSON.stringify(value)} (in score(), under "latency")`;
  return optionWord(setting === "unit" ? "latencyUnit" : setting, value, inCode);
}
