// The pairs are model-labelled, from each script's spelling rules and the Unicode Standard.
import { describe, expect, test } from "vitest";
import { NUMBER_PIECES, randomTexts, SCRIPT_PIECES, WORD_PIECES } from "../../../../tooling/parity/text-norm-cases.ts";
import { normalizeAsSpoken } from "../index.ts";
import { normalizerFor } from "../internal.ts";

/** Each row is a language, and then texts. */
const ALIKE: Record<string, string[][]> = {
  "compatibility forms": [
    ["hy", "Մայրը և հայրը։", "մայրը եւ հայրը", "ՄԱՅՐԸ ԵՎ ՀԱՅՐԸ"],
    ["en", "ﬁne oﬃce", "ｆｉｎｅ ｏｆｆｉｃｅ", "𝐟𝐢𝐧𝐞 office™"],
    ["nl", "Ĳs", "IJs", "ijs"],
    ["hr", "ǅep", "džep"],
    ["ja", "ｶﾞｲﾄﾞ１２", "ガイド12", "カ゛イト゛12"],
    ["ar", "ﻻ ﺳﻼﻡ", "لا سلام"],
    ["th", "น้ำ", "น\u0e49\u0e4dา", "น\u0e4d\u0e49า"],
    ["th", "แม่ที่", "เเม่ท\u0e48\u0e35"],
    ["lo", "ນ້ຳ ໜາ", "ນ\u0ecd\u0ec9າ ຫນາ"],
    ["yi", "װאָס", "ווא\u05b8ס"],
    ["de", "H₂O, 5 ㎡, 1½", "H2O 5 m² 1 1/2"],
  ],
  "invisible characters": [
    ["th", "ฉัน\u200bดื่ม", "ฉันดื่ม"],
    ["km", "ខ្ញុំ\u200bទៅ", "ខ្ញុំទៅ"],
    ["de", "\ufeffHaus\u00adtür\u2060", "Haustür"],
    ["he", "\u202bשלום\u200f\u202c", "שלום"],
    ["ja", "葛\u{e0100}城", "葛城"],
    ["ar", "جمـــيل", "جميل"],
    ["fa", "می\u200cروم کتاب\u200cها", "میروم کتابها", "می روم کتاب ها"],
    ["fa", "رفته\u200cاند بزرگ\u200cتر کتاب\u200cهایم", "رفته اند بزرگ تر کتاب هایم", "رفتهاند بزرگتر کتابهایم"],
    ["ckb", "هه\u200cولێر", "هەولێر"],
    ["mr", "अ\u200d\u0945प", "ॲप"],
    ["ml", "അവന്\u200d", "അവൻ"],
    ["bn", "হঠাত্\u200d", "হঠাৎ"],
    ["si", "ශ්\u200dරී", "ශ්රී"],
    ["", "a\tb\u00a0c\u0000 ❤\ufe0f", "a b c"],
  ],
  "composed and decomposed": [
    ["hi", "ल\u095cका रो\u095b।", "लड\u093cका रोज\u093c"],
    ["pa", "\u0a36ੇਰ", "ਸ\u0a3cੇਰ"],
    ["bn", "ব\u09dc", "বড\u09bc"],
    ["ta", "க\u0bca", "க\u0bc6\u0bbe"],
    ["vi", "Việt hòa thủy", "Vie\u0302\u0323t hoà thuỷ"],
    ["ko", "한", "\u1112\u1161\u11ab"],
    ["fr", "é", "e\u200b\u0301"],
  ],
  case: [
    ["tr", "İki Ilık", "iki ılık", "I\u0307Kİ ILIK"],
    ["aze", "İŞIQ", "işıq"],
    ["de", "İzmir Insel", "izmir insel"],
    ["lt", "Ìki", "i\u0307\u0300ki"],
    ["el", "ΟΔΟΣ ΜΑΪΟΥ", "οδός Μαΐου"],
    ["el", "Οδός", "οδόσ"],
    ["de", "Straße", "STRASSE", "STRAẞE", "Strasse"],
    ["de", "MASSE", "Maße"],
    ["de", "FLOSS", "Floß"],
    ["de", "daß er weiß, wie groß", "dass er weiss wie gross"],
    ["de-CH", "Maßnahme", "Massnahme"],
    ["ga", "ár nAthair", "ár n-athair"],
    ["ka", "ᲡᲐᲮᲚᲘ", "სახლი"],
    ["chr", "ᏣᎳᎩ", "ꮳꮃꭹ"],
  ],
  "optional marks": [
    ["ar", "ذَهَبَ الوَلَدُ إِلَى السُّوقِ، هٰذا", "ذهب الولد إلى السوق هذا"],
    ["", "كَتَبَ", "كتب"],
    ["fa", "کِتابِ خانۀ علی", "كتاب خانه علي"],
    ["ur", "اُردُو۔", "اردو"],
    ["he", "שָׁל֑וֹם", "שלום"],
    ["syr", "ܫܠܳܡܳܐ", "ܫܠܡܐ"],
    ["ru", "за\u0301мок сѐло", "замок село"],
    ["uk", "Украї\u0301на", "україна"],
  ],
  "two ways to write a letter": [
    ["zh", "學習", "学习"],
    ["ro", "şi ţară", "și țară"],
    ["sr", "Љубав", "ljubav"],
    ["fr", "Œuvre du cœur", "oeuvre du coeur"],
    ["hi", "हिन्दी सम्बन्ध ठण्डा", "हिंदी संबंध ठंडा"],
    ["hi", "आम", "अ\u093eम"],
    ["ta", "ஸ்ரீ", "ஶ்ரீ"],
    ["ur", "ی\u06c1", "ی\u0647"],
    ["ps", "\u064aو", "\u06ccو"],
    ["it", "E' papa', perche' c'e'", "è papà perché c'è"],
    ["it", "un po' di 'vino rosso'", "un po di vino rosso"],
    ["ha", "ʼyan", "'yan", "’Yan", "ƴan"],
    ["so", "lo' 'waa'", "loʼ waa", "lo’ waa"],
  ],
  "punctuation and digits": [
    ["zh", "你好，世界。", "你好世界"],
    ["am", "ሰላም፡ዓለም።", "ሰላም ዓለም"],
    ["hy", "Ինչո՞ւ", "ինչու"],
    ["es", "¿Qué?—«Sí»", "qué sí"],
    ["ar", "١٢٫٥٪", "12.5 %"],
    ["hi", "१,००,०००", "100000"],
    ["th", "๒๕", "25"],
    ["de", "1.000,5", "1000,5", "1 000,5", "1'000.5"],
    ["fr", "10\u202f500 l’homme", "10 500 l' homme", "10500 l'homme"],
    ["de", "-5 Grad", "−5 Grad", "–5 Grad"],
    ["nl", "€-5", "€ -5", "€ −5"],
    ["de", "5€-10€", "5 € 10 €"],
    ["ko", "기온은-5도", "기온은 -5도"],
    ["es-MX", "1,250", "1250"],
    ["es-ES", "1.250", "1250"],
    ["de-CH", "1'250 1.5", "1250 1,5"],
    ["de", "Es war 2020. Dann kamen 3.", "es war 2020 dann kamen 3"],
    ["ja", "三・五", "三.五", "三．五"],
    ["ja", "１，０００円", "1000円"],
    ["zh", "二十，三个人", "二十。 三个人"],
    ["el", "σ' αγαπώ", "σ'αγαπώ"],
    ["uk", "п’ять", "пʼять", "п'ять"],
    ["uz", "oʻzbek bogʻ", "o'zbek bog‘"],
    ["haw", "ʻāina Hawaiʻi", "'āina Hawai‘i"],
    ["tr", "Ankara'da", "ankarada"],
    ["he", "צה״ל ג׳ל", "צה\"ל ג'ל"],
    ["en", "‘Don’t’, a well-known COVID-19", "dont a well known covid19"],
  ],
  "English numbers": [
    ["40", "forty"],
    ["121", "one hundred and twenty-one", "a hundred twenty one"],
    ["1,200", "twelve hundred", "one thousand, two hundred"],
    ["2,345,006", "two million three hundred forty-five thousand and six"],
    ["1,500,000", "1.5 million", "one point five million", "one and a half million"],
    ["2,050,000 people", "two million, fifty thousand people"],
    ["3,015", "three thousand, fifteen", "Three thousand, fifteen."],
    ["In 2000, 15 came", "in two thousand, fifteen came"],
    ["1000, 1500", "one thousand, fifteen hundred"],
    [
      "He paid $10. 50 saw it.",
      "he paid ten dollars, fifty saw it",
      "He paid $10 (50 saw it)",
      "He paid $10 50 saw it",
    ],
    ["It cost $100, 50% more.", "it cost a hundred dollars, fifty percent more"],
    ["In May, 5 came. In 2020, half left.", "in may five came in twenty twenty half left"],
    ["-$5", "$-5", "minus five dollars"],
    ["10.30am, 9.00 p.m.", "ten thirty a.m., nine p. m.", "10:30 AM 9pm"],
    ["500,000", "half a million"],
    ["100 and 200", "one hundred and two hundred"],
    ["2000 and 3000", "two thousand and three thousand"],
    ["500 and 600,000", "five hundred and six hundred thousand"],
    ["21st, 2nd, 9th, 100th", "twenty-first, second, ninth, one hundredth"],
    ["1984", "nineteen eighty-four", "one thousand nine hundred and eighty four"],
    ["1905 2021 2005 1066", "nineteen oh five, twenty twenty-one, two thousand five, ten sixty-six"],
    ["the 1960s and '80s", "the 1960's and 80s", "the nineteen sixties and eighties"],
    ["3.14 0.05", "three point one four, zero point oh five", "3.14 .05"],
    ["-5°C", "minus five degrees Celsius", "negative 5 ℃"],
    ["¾ of ⅓, 2½", "three quarters of one third, two and a half"],
    ["$10 and $1", "ten dollars and a dollar", "10 dollars and one dollar"],
    ["$1.50", "one dollar and fifty cents", "a dollar fifty"],
    ["£0.20 €5.00", "twenty pence five euros", "20p 5 €"],
    ["$2.5 million", "$2.5m", "two point five million dollars"],
    ["50%", "fifty percent", "50 per cent"],
    ["3:30 p.m.", "three thirty PM", "3:30pm"],
    ["10:05, 7:00, 8:00 a.m.", "ten oh five, seven o'clock, eight AM"],
    ["19:45", "nineteen forty-five"],
    ["5 km, 1kg, 6 ft, 60 mph", "five kilometres, one kilogram, six feet, sixty miles per hour"],
    ["a 5mm screw", "a five-millimeter screw"],
    ["20 m²", "twenty square metres", "20 sq. m"],
    ["Sept. 2, No. 7", "September second, number seven"],
    ["2 Dec. 2020", "second December twenty twenty"],
    ["May 21", "May twenty-first", "May 21st"],
  ].map((texts) => ["en", ...texts]),
  "English abbreviations": [
    ["Dr. Lee, Mr. and Mrs. Day Jr.", "Doctor Lee, Mister and Missus Day Junior"],
    ["St. Paul is on Main St.", "Saint Paul is on Main Street"],
    [
      "Wall St. bankers on Main St. Then Elm St., Boston",
      "Wall Street bankers on Main Street. Then Elm Street, Boston",
    ],
    ["I said no. 5 people came", "I said no. Five people came"],
    ["Gen. Fox vs. the U.S., etc.", "General Fox versus the US et cetera"],
    ["the U.K.'s", "the UK’s"],
    ["R&D, OK", "R and D okay"],
    ["colour archaeology", "color archeology"],
  ].map((texts) => ["en-GB", ...texts]),
};

const UNLIKE: Record<string, string[][]> = {
  "marks that make a word": [
    ["hi", "काम", "कीमा", "कम", "क़म"],
    ["th", "กิน", "กัน", "ขาว", "ข้าว", "ข่าว"],
    ["vi", "ma", "má", "mà", "mả", "mã", "mạ"],
    ["fr", "ou", "où", "l'a", "la"],
    ["en", "resume", "résumé"],
    ["ru", "мой", "мои", "все", "всё"],
    ["mk", "ѓ", "г", "сѐ", "се"],
    ["bg", "ѝ", "и"],
    ["ja", "かき", "かぎ", "はん", "ぱん", "ビル", "ビール"],
    ["el", "πότε", "ποτέ"],
    ["el", "ΝΑΙ πότε", "ΝΑΙ ποτέ"],
    ["de", "Maße", "Masse", "schon", "schön"],
    ["de", "Floß", "floss", "Schoß", "schoss", "aß", "Ass", "Ruß", "Russ"],
    ["it", "e'", "e", "papa'", "papa"],
    ["ha", "'ya", "ya"],
    ["so", "lo'", "lo"],
    ["ps", "سړ\u064a", "سړ\u06cc"],
    ["ckb", "به\u200cر", "بهر"],
    ["hi", "अन्य", "अंय", "सम्मान", "संमान"],
    ["tr", "KIR", "KİR"],
    ["lt", "ė", "e"],
    ["ar", "سأل", "سال", "آمن", "أمن", "على", "علي"],
    ["yi", "אַ", "אָ", "פּ", "פֿ"],
    ["ks", "کَر", "کُر"],
    ["ckb", "کەر", "کر", "ڕ", "ر", "ێ", "ی"],
    ["ug", "ئۆي", "ئوي"],
    ["dv", "ކަ", "ކި"],
    ["syr", "ܡܠܟܐ", "ܡܠܟ\u0308ܐ"],
    ["ml", "അവന്\u200d", "അവന്"],
    ["he", "גל", "ג׳ל"],
    ["haw", "ʻai", "ai"],
    ["ca", "cel·la", "cella"],
  ],
  numbers: [
    ["en", "1.5", "15", "1 5", "1,500", "-15", ".15", "1/5", "15%", "$15", "£15", "15th"],
    ["de", "1,5", "15", "1 5", "1.500", "1,500", "-15", "1:5", "15 %", "15 €"],
    ["", "1,5", "1.5", "15", "1,500", "1500"],
    ["fr", "5, 100", "5 100"],
    ["zh", "气温-5度", "气温5度"],
    ["de", "x²", "x2", "10²", "102", "1½", "11/2", "12"],
    ["en", "10²", "102", "10 2"],
    ["en", "one five", "fifteen", "fifty", "twenty, one", "twenty-one"],
    ["en", "3:30", "330", "10:30", "1030", "3.30"],
    ["de", "ten", "10"],
    ["en", "He paid $10. 50 people saw it.", "He paid $10.50. People saw it."],
    ["en", "$100, 50% more", "$100.50% more"],
    ["en", "$5 12 months later", "$5.12 months later"],
    ["en", "He scored one point. Five minutes later", "He scored 1.5 minutes later"],
    ["en", "At one point, five men", "At 1.5 men"],
    ["en", "In 2020, 1/2 of voters", "In 2020.5 of voters"],
    ["en", "Of the 8, half left", "Of the 8/2 left"],
    ["en", "It was negative. 5 left", "It was -5 left"],
    ["en", "in two thousand, fifteen came", "in 2015 came"],
    ["en", "I said no. 5 came", "I said number 5 came"],
    ["zh", "一.五", "一五", "一，五", "二十，三个人", "二十三个人", "3万，5千", "3万5千"],
    ["zh", "有5，100人", "有5100人"],
    ["ja", "三・五", "三五"],
    ...["es-MX", "es_419", "de-CH", "it-CH"].map((language) => [language, "1.250", "1250"]),
    ...["de-CH", "ar-MA", "en-ZA"].map((language) => [language, "1,250", "1250"]),
    ...["de", "nl", "en"].map((language) => [language, "€-5", "€5"]),
    ["ko", "기온은-5도", "기온은5도"],
    ["de", "der 3. Mann", "der 3 Mann"],
    ...["cs", "fi", "hu", "tr"].map((language) => [language, "3. a", "3 a"]),
  ],
  words: [
    ["en", "we're", "were", "he'll", "hell", "can't", "cant", "can"],
    ["en", "um yes", "yes", "yes (no)", "mm yes", "hmm yes"],
    ["en", "the saint", "the street", "C", "C++"],
  ],
};

const formsOf = ([language, ...texts]: string[]) => normalizerFor("spoken", language).normalize(texts);

describe("texts that are said alike are equal", () => {
  test.for(Object.entries(ALIKE))("%s", ([, rows]) => {
    expect(rows.map(formsOf).filter((forms) => new Set(forms).size > 1 || forms[0] === "")).toEqual([]);
  });
});

describe("texts that are said otherwise differ", () => {
  test.for(Object.entries(UNLIKE))("%s", ([, rows]) => {
    expect(rows.map(formsOf).filter((forms) => new Set(forms).size < forms.length)).toEqual([]);
  });
});

test("the form of every row is its own form", () => {
  const unsettled = Object.values({ ...ALIKE, ...UNLIKE })
    .flat()
    .flatMap(([language, ...texts]) =>
      texts.map((text) => normalizeAsSpoken(text, language)).filter((it) => normalizeAsSpoken(it, language) !== it),
    );
  expect(unsettled).toEqual([]);
});

test.for(["en", "it", "so", "de", "fr", "tr", "fa", "he", "vi", ""])(
  "a second pass changes nothing, in '%s'",
  (language) => {
    const texts = [
      ...randomTexts(1, language === "en" ? 2000 : 100, NUMBER_PIECES, WORD_PIECES),
      ...randomTexts(2, 300, SCRIPT_PIECES),
    ];
    const forms = texts.map((text) => normalizeAsSpoken(text, language));
    expect(forms.map((form) => normalizeAsSpoken(form, language))).toEqual(forms);
  },
);
