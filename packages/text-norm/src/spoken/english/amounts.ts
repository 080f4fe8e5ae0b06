// Money, times, dates, fractions and units.
import { packedTable, rewriting } from "../../rewriting.ts";
import { pairOf } from "./numbers.ts";

const scaleOf = packedTable("k:thousand m:million mn:million b:billion bn:billion tn:trillion");

const WORD_END = "(?![\\p{L}\\p{M}\\d])";

/** Puts what is written in the order in which it is said. It needs the punctuation. */
export const inSpokenOrder = rewriting([
  ["(?<!\\d ?)([$£€¥₹]) ?(−?)(?=\\d)", "$2$1"],
  // Cents are not written so: "$5 12 months later".
  [" (?=\\d\\d)(?<=[$£€]\\d+ )", ", "],
  [
    `([$£€¥₹])(\\d+(?:\\.\\d+)?)(?:[ -]?(thousand|[mb]illion|trillion|k|mn?|bn?|tn)${WORD_END})?`,
    (_, currency, amount, scale = "") => ` ${amount} ${scaleOf(scale) ?? scale} ${currency} `,
  ],
  [
    "(?<!\\d[.:/]?)([01]?\\d|2[0-3]):([0-5]\\d)(?![.:/]?\\d)",
    (_, hours, minutes) => (minutes === "00" ? `${Number(hours)} oclock ` : `${pairOf(Number(hours), minutes)} `),
  ],
  ["(?<=\\d)'(?=s)", ""],
  [`(?<![\\p{L}\\p{M}])km/h${WORD_END}`, "kph"],
]);

/** What may follow a number, by the name of one of it. `5 km` and `a five-kilometer run` must agree, so plurals go too. */
const UNITS = `kilometer:km meter:m centimeter:cm millimeter:mm mile:mi foot:ft:feet inch:inches yard:yd:yds
  kilogram:kg:kgs gram:g milligram:mg liter:l milliliter:ml ounce:oz pound:lb:lbs
  hour:h:hr:hrs minute:min:mins second:sec:secs millisecond:ms degree
  kilobyte:kb megabyte:mb gigabyte:gb terabyte:tb kilowatt:kw megawatt:mw hertz:hz kilohertz:khz megahertz:mhz gigahertz:ghz
  dollar euro rupee yen cent pence:p`;

const unitOf = packedTable(
  UNITS.split(/\s+/)
    .map((row) => row.split(":"))
    .flatMap(([name, ...others]) => [`${name}s`, ...others].map((other) => `${other}:${name}`))
    .join(" "),
);

const denominatorOf = packedTable(`half:2 halves:2 3rd:3 thirds:3 quarter:4 quarters:4 4th:4 fourths:4 5th:5 fifths:5
  6th:6 sixths:6 8th:8 eighths:8 10th:10 tenths:10`);

const monthOf = packedTable(`jan:january feb:february mar:march apr:april jun:june jul:july aug:august sep:september
  sept:september oct:october nov:november dec:december`);

const MONTH = "january|february|march|april|may|june|july|august|september|october|november|december";
const DAY = "(?:[12]?[1-9]|[123]0|31)";
const CURRENCY = "dollar|euro|pound";

const ordinalSuffixOfDay = (day: string) =>
  (/^1\d/.test(day) ? undefined : ["th", "st", "nd", "rd"][Number(day) % 10]) ?? "th";

/** For words with one space between them and at either end, whose numbers are in digits. */
export const withAmountsAlike = rewriting([
  [" #(?= \\d)", " number"],
  [" a(?= (?:half|quarter|dollars?|euros?|pounds?) )", " 1"],
  [
    ` (\\d) (half|halves|quarters?|thirds|[a-z]+ths)(?= )| (1) (\\d+(?:rd|th))(?= )(?! (?:${MONTH}) )`,
    (all, ...parts) => {
      const denominator = denominatorOf(parts[1] ?? parts[3]!);
      return denominator ? ` ${parts[0] ?? parts[2]}/${denominator}` : all;
    },
  ],
  [" negative(?= \\d)", " minus"],
  [" half 10((?:000){1,2}00)(?= )", " 5$1"],
  ["(?<=\\d) and(?= \\d/\\d+ )", ""],
  ["(?<=\\d) ([ap]) m(?= )", " $1m"],
  ["(?<=\\d) o clock(?= )", " oclock"],
  ["(?<=\\d)(?: oclock)+ ([ap]) ?m(?= )", " $1m"],
  [
    " (0?[1-9]|1[0-2])\\.([0-5]\\d)(?= [ap]m )",
    (_, hours, minutes) => ` ${Number(hours)}${minutes === "00" ? "" : ` ${minutes}`}`,
  ],
  ["(?<=\\d (?:square |cubic )?)[a-z]+(?= )", (word) => unitOf(word) ?? word],
  [
    "(?<=\\d )((?:kilo|centi|milli)?meter|foot|mile) (squared|cubed)(?= )",
    (_, unit, power) => `${power === "cubed" ? "cubic" : "square"} ${unit}`,
  ],
  ["(?<=\\d degree )[cf](?= )", (scale) => (scale === "c" ? "celsius" : "fahrenheit")],
  // $1.50, "one dollar fifty" and "one dollar and fifty cents".
  [`(?<=\\d)\\.00(?= (?:${CURRENCY}) )`, ""],
  [
    ` 0\\.(\\d\\d) (${CURRENCY})(?= )`,
    (_, cents, currency) => ` ${Number(cents)} ${currency === "pound" ? "pence" : "cent"}`,
  ],
  [
    ` ([1-9]\\d*) (${CURRENCY})(?:(?: and)? ([1-9]\\d?) (?:cent|pence)| (0[1-9]|[1-9]\\d)(?! (?:${CURRENCY}|percent) ))(?= )`,
    (_, whole, currency, named, bare) => ` ${whole}.${(named ?? bare).padStart(2, "0")} ${currency}`,
  ],
]);

/** Takes the same text, with a line for each clause. It looks across them, as the stop of `Sept. 2` ends none. */
export const withDatesAlike = rewriting([
  [
    "(?<=(?:\\d(?:st|nd|rd|th)?|\\ssecond)(?:\\sof)?\\s)[a-z]{3,4}(?=\\s)|(?<=\\s)[a-z]{3,4}(?=\\s\\d|\\ssecond\\s)",
    (word) => monthOf(word) ?? word,
  ],
  // May 5 is said as May 5th.
  [
    `(?<=\\s(?:${MONTH})\\s)${DAY}(?=\\s)|(?<=\\s)${DAY}(?=\\s(?:of\\s)?(?:${MONTH})\\s)`,
    (day) => day + ordinalSuffixOfDay(day),
  ],
  // It is also a unit, and nothing tells the two apart.
  ["(?<=\\s)2nd(?=\\s)", "second"],
]);
