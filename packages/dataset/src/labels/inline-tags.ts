// Sounds that are written into a transcript, as `[laugh]` or as an emoji.

const EMOJI = String.raw`\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]*`;
const TAG = new RegExp(String.raw`\[[^\[\]\n]{1,40}\]|${EMOJI}(?:\u200D${EMOJI})*`, "gu");

/** A noncharacter, which no text holds, marks where a tag was. */
const GAP = "\uFFFF";

const SPACED_LETTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** Words stay apart, and neither punctuation nor Chinese gains a space. */
function closeGap(gap: string, at: number, text: string): string {
  const [before = "", after = ""] = [text[at - 1], text[at + gap.length]];
  if (!gap.includes(GAP)) return gap;
  if (/[.,;:!?…)，。！？、]/.test(after)) return "";
  return /\s/.test(gap) || (SPACED_LETTER.test(before) && SPACED_LETTER.test(after)) ? " " : "";
}

/** The text without the tags for which `take` is true. */
export function withoutTags(text: string, take: (tag: string) => boolean): string {
  const marked = text.replace(TAG, (tag) => (take(tag) ? GAP : tag));
  return marked === text ? text : marked.replace(/[\s\uFFFF]+/g, closeGap).trim();
}
