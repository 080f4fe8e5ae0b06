/**
 * One language a line: its code (Whisper's, where Whisper has it) | codes that normalise to it | other codes for it |
 * English names | Unicode scripts, Latin where blank. "Other codes" are those that OpenSTBench 1.3.0 leaves as they
 * are: they keep their spelling here too, and only choose the recogniser's language and the scripts.
 */
const TABLE = `
af||afr|afrikaans|
am||amh|amharic|Ethiopic
ar|ara|arb|arabic|Arabic
as||asm|assamese|Bengali
az||aze azj|azerbaijani|Latin Arabic Cyrillic
ba||bak|bashkir|Cyrillic
be||bel|belarusian|Cyrillic
bg||bul|bulgarian|Cyrillic
bn|ben||bengali,bangla|Bengali
bo|bod tib||tibetan|Tibetan
br||bre|breton|
bs||bos|bosnian|Latin Cyrillic
ca||cat|catalan,valencian|
cs||ces cze|czech|
cy||cym wel|welsh|
da||dan|danish|
de|deu ger||german|
dz|dzo||dzongkha|Tibetan
el||ell gre|greek|Greek
en|eng||english|
es|spa||spanish,castilian|
et||est ekk|estonian|
eu||eus baq|basque|
fa|fas per|pes prs|persian,farsi|Arabic
fi||fin|finnish|
fo||fao|faroese|
fr|fra fre||french|
gl||glg|galician|
gu||guj|gujarati|Gujarati
ha||hau|hausa|Latin Arabic
haw|||hawaiian|
he|heb|iw|hebrew|Hebrew
hi|hin||hindi|Devanagari
hr||hrv scr|croatian|
ht||hat|haitian creole,haitian|
hu||hun|hungarian|
hy||hye arm|armenian|Armenian
id|ind|in|indonesian|
is||isl ice|icelandic|
it|ita||italian|
ja|jpn jp||japanese|Han Hiragana Katakana
jw||jv jav jaw|javanese|
ka||kat geo|georgian|Georgian
kk||kaz|kazakh|Cyrillic Latin Arabic
km|khm||khmer,cambodian|Khmer
kn||kan|kannada|Kannada
ko|kor||korean|Hangul
la||lat|latin|
lb||ltz|luxembourgish,letzeburgesch|
ln||lin|lingala|
lo|lao||laotian|Lao
lt||lit|lithuanian|
lv||lav lvs|latvian|
mg||mlg plt|malagasy|
mi||mri mao|maori,māori|
mk||mkd mac|macedonian|Cyrillic
ml||mal|malayalam|Malayalam
mn||mon khk|mongolian|Cyrillic Mongolian
mr||mar|marathi|Devanagari
ms|msa may|zsm zlm|malay|Latin Arabic
mt||mlt|maltese|
my|mya bur||burmese,myanmar|Myanmar
ne||nep npi|nepali|Devanagari
nl|nld dut||dutch,flemish|
nn||nno|nynorsk,norwegian nynorsk|
no||nor nb nob|norwegian,norwegian bokmål,norwegian bokmal|
oc||oci|occitan|
pa||pan|punjabi,panjabi|Gurmukhi Arabic
pl|pol||polish|
ps||pus pbt pbu|pashto,pushto|Arabic
pt|por||portuguese,brazilian portuguese|
ro||ron rum mo mol|romanian,moldavian,moldovan|
ru|rus||russian|Cyrillic
sa||san|sanskrit|Devanagari
sd||snd|sindhi|Arabic Devanagari
si||sin|sinhala,sinhalese|Sinhala
sk||slk slo|slovak|
sl||slv|slovenian,slovene|
sn||sna|shona|
so||som|somali|
sq||sqi alb als|albanian|
sr||srp scc|serbian|Cyrillic Latin
su||sun|sundanese|
sv||swe|swedish|
sw||swa swh|swahili|
ta|tam||tamil|Tamil
te|tel||telugu|Telugu
tg||tgk|tajik|Cyrillic
th|tha||thai|Thai
tk||tuk|turkmen|Latin Cyrillic Arabic
tl||tgl fil|tagalog,filipino|
tr|tur||turkish|
tt||tat|tatar|Cyrillic Latin
uk|ukr||ukrainian|Cyrillic
ur|urd||urdu|Arabic
uz||uzb uzn|uzbek|Latin Cyrillic Arabic
vi|vie||vietnamese|
yi||yid ydd ji|yiddish|Hebrew
yo||yor|yoruba|
yue|||cantonese|Han
zh|cmn zho chi||chinese,mandarin,mandarin chinese,simplified chinese,traditional chinese|Han`;

export type KnownLanguage = {
  /** What the spelling that was looked up normalises to. */
  readonly normalized: string;
  readonly code: string;
  readonly scripts: readonly string[];
};

let bySpelling: Map<string, KnownLanguage> | undefined;

const items = (field: string, separator = " ") => (field === "" ? [] : field.split(separator));

function readTable(): Map<string, KnownLanguage> {
  const languages = new Map<string, KnownLanguage>();
  for (const row of TABLE.trim().split("\n")) {
    const [code = "", aliases = "", otherCodes = "", names = "", written = ""] = row.split("|");
    const scripts = items(written || "Latin");
    for (const spelling of [code, ...items(aliases), ...items(names, ",")]) {
      languages.set(spelling, { normalized: code, code, scripts });
    }
    for (const other of items(otherCodes)) languages.set(other, { normalized: other, code, scripts });
  }
  return languages;
}

/** Looks up a lower-case code or English name. */
export function findLanguage(spelling: string): KnownLanguage | undefined {
  bySpelling ??= readTable();
  return bySpelling.get(spelling);
}
