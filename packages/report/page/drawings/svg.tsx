import type { VNode } from "preact";
import { unicodeEscape } from "../../src/terminal-text.ts";
import { FONT, INK, withLightInks } from "./ink.ts";
import type { Drawing, Figure } from "./parts.tsx";
import { FONT_SIZE } from "./text-room.ts";

/** One column of a paper, at a size in which the words are about as large as its own. */
const FILE_WIDTH = 560;

export function svgAttributes({ height, width: ownWidth }: Drawing, offeredWidth: number) {
  const [width, wholeHeight] = [ownWidth ?? offeredWidth, Math.ceil(height)];
  return {
    width,
    height: wholeHeight,
    viewBox: `0 0 ${width} ${wholeHeight}`,
    "font-family": FONT,
    "font-size": FONT_SIZE,
  };
}

/** Always on white and at one width, whatever the screen. The caption is not drawn, since a paper sets its own. */
export function svgFile({ draw, caption }: Figure, serialised: (svg: VNode) => string): string {
  const drawing = draw(FILE_WIDTH);
  const markup = serialised(
    // biome-ignore lint/a11y/noSvgWithoutTitle: the description names it, and a title would pop up over a paper's figure.
    <svg xmlns="http://www.w3.org/2000/svg" {...svgAttributes(drawing, FILE_WIDTH)}>
      <desc>{caption}</desc>
      <rect width="100%" height="100%" fill={INK.paper} />
      {drawing.content}
    </svg>,
  );
  // XML has no way to hold the last two characters.
  return `${markup.replace(/<[^>]*>/g, withLightInks).replace(/[\ufffe\uffff]/g, unicodeEscape)}\n`;
}
