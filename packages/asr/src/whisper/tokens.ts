/** Whisper's languages, in the order of their tokens. Checkpoints before large-v3 end at `su`. */
const LANGUAGES = `en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur hr bg
lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr pa si km sn yo so af oc ka be tg sd
gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt haw ln ha ba jw su yue`.split(/\s/);

const idsOf = (list: string) => list.split(/\s/).map(Number);

// Brackets, quotes, notes and the like, with which a model would annotate rather than transcribe.
const NON_SPEECH = "1 2 7 8 9 10 14 25 26 27 28 29 31 58 59 60 61 62 63 90 91 92 93";
const NON_SPEECH_MULTILINGUAL = `359 503 522 542 873 893 902 918 922 931 1350 1853 1982 2460 2627 3246 3253 3268 3536
3846 3961 4183 4667 6585 6647 7273 9061 9383 10428 10929 11938 12033 12331 12562 13793 14157 14635 15265 15618 16553
16604 18362 18956 20075 21675 22520 26130 26161 26435 28279 29464 31650 32302 32470 36865 42863 47425 49870 50254`;
const NON_SPEECH_ENGLISH = `357 366 438 532 685 705 796 930 1058 1220 1267 1279 1303 1343 1377 1391 1635 1782 1875 2162
2361 2488 3467 4008 4211 4600 4808 5299 5855 6329 7203 9609 9959 10563 10786 11420 11709 11907 13163 13697 13700 14808
15306 16410 16791 17992 19203 19510 20724 22305 22935 27007 30109 30420 33409 34949 40283 40493 40549 47282 49146`;

export const VOCABULARY_SIZES = { englishOnly: 51864, multilingual: 51865, withCantonese: 51866 } as const;

export type WhisperTask = "transcribe" | "translate";

/** The ids of a vocabulary: text, then `end`, the other special tokens, and timestamps from `firstTimestamp`. */
export type TokenIds = ReturnType<typeof tokenIdsOf>;

export function tokenIdsOf(size: number) {
  const multilingual = size > VOCABULARY_SIZES.englishOnly;
  const languageTokens = LANGUAGES.slice(0, size === VOCABULARY_SIZES.withCantonese ? 100 : 99);
  const specialNames = ["endoftext", "startoftranscript", ...languageTokens];
  specialNames.push("translate", "transcribe", "startoflm", "startofprev", "nospeech", "notimestamps");
  const end = multilingual ? 50257 : 50256;
  const special = (name: string) => end + specialNames.indexOf(name);
  const languages: readonly string[] = multilingual ? languageTokens : ["en"];
  const start = special("startoftranscript");
  return {
    size,
    multilingual,
    languages,
    specialNames,
    end,
    start,
    firstLanguage: special("en"),
    startOfPrevious: special("startofprev"),
    noSpeech: special("nospeech"),
    noTimestamps: special("notimestamps"),
    firstTimestamp: end + specialNames.length,
    neverSampled: [
      ...idsOf(`${NON_SPEECH} ${multilingual ? NON_SPEECH_MULTILINGUAL : NON_SPEECH_ENGLISH}`),
      start,
      ...specialNames.slice(-6).map(special),
    ],
    startSequence: (language: string, task: WhisperTask) =>
      multilingual ? [start, special(language), special(task)] : [start],
  };
}
