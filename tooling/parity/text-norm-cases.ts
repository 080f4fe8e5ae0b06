// Invented text that is hard on a normaliser.
import { seededRandom } from "@openstbench/core/internal";

export const NUMBER_PIECES = `o oh zero zeroth nought one two three five six nine ten eleven twelve fifteen nineteen twenty forty ninety
  hundred hundred thousand million billion decillion first second third fifth eighth ninth nineth twelfth twentieth
  hundredth millionth ones sixes tens sixties hundreds thousands and and a half and_a_half point point double triple minus
  negative plus positive dollar dollars pounds euro cent cents per percent per_cent 0 1 2 7 00 05 10 21 100 000 1984 1.0 1.5 0.25
  .5 5. 1,000 1,2,3 1.2.3 $ $0 $1 $0.05 $2.50 €3 £4 ¢7 % 5% -3 +4 1st 2nd 3_rd 60s 1_s 5mm ٣ ४२ ５ ½ ² 3:30 19:05 7:00 , . the cats`;

export const WORD_PIECES = `won't can't let's ain't y'all wanna gonna i'ma ma'am Mr. MRS St. Dr prof gen rep esq he's_been she'd_gone
  it's_got isn't we're I'd they'll I've I'm it’s ' 's 't _' um uh hmm mm mhm umbrella colour archaeology programme mmm flyer
  constructor [noise] <unk> (aside) () ( ) [ ] < > U.S. a.m. p.m. km ft m °C No. # & may Sept. o'clock quarter thirds , . ! - — "`;

export const SCRIPT_PIECES = `é e\u0301 ß ẞ Œ ø Þ ł İ I ı ǅ ŉ ΟΔΟΣ Σ ς ά ΐ ﬁ ㎡ ℃ ™ № Ⅳ ① ᴬ ª ｶﾞ ゛ が Ａ ， 學習 你好 。 한 ㅋ ᄒ ᅡ नमस्ते क़ ़ कीमा กิน น้ำ ํ ้ า เ ນ້ຳ
  ذَهَبَ ﻻ ﷺ ـ ٫ ي ک می ها שָׁלוֹם ײַ ״ և ՞ за́мок й ѝ ѓ ന്\u200d ൻ ᲐᲑ Ꭰ hòa l·l ʼ ʻ ´ 😀 ❤\ufe0f 🩷 \u{11f04} \u{1e030} \ua7cb \u{1ccf1} \u{40000} \ud800
  \u0301 \u0307 \u0328 \u200b \u200c \u200d \u00ad \u202e \ufeff \u0001 \u001f \u0085 \u00a0 \u202f \u2028 \u3000 \t \r a Z 1 000 - . , '`;

/** Texts of up to ten pieces, mostly with spaces between. `_` in a piece is a space. */
export function randomTexts(seed: number, count: number, ...lists: string[]): string[] {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const pieces = lists.flatMap((list) => list.split(/[ \n]+/));
  const piece = () =>
    pieces[below(pieces.length)]!.replaceAll("_", " ") + (random() < 0.8 ? " " : ["", "", "-", "_"][below(4)]);
  return Array.from({ length: count }, () =>
    Array.from({ length: 1 + below(10) }, piece)
      .join("")
      .slice(0, below(2) ? undefined : -1),
  );
}
