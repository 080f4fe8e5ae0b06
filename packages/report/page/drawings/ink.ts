import type { ShownSystem } from "../view/systems.ts";

/** The browser picks by the theme, also for print. A file of a figure gets the light one. */
const themed = (light: string, dark: string) => `light-dark(${light}, ${dark})`;

export const withLightInks = (markup: string) => markup.replace(/light-dark\((#\w+), #\w+\)/g, "$1");

/** The first eight follow Okabe and Ito's palette, which people with any kind of colour vision can tell apart. */
const SYSTEM_COLORS = [
  themed("#0072b2", "#56b4e9"),
  themed("#d55e00", "#f58b47"),
  themed("#009e73", "#35c79b"),
  themed("#b8589a", "#e595c4"),
  themed("#c98a00", "#ecc94b"),
  themed("#3ea3dc", "#b5e4fb"),
  themed("#6f56b8", "#ad9af0"),
  themed("#4d5560", "#b8c0cc"),
  themed("#b3122e", "#ff6b7d"),
  themed("#6b8e00", "#a8d840"),
  themed("#7a4a21", "#c79a6b"),
  themed("#12266e", "#6c86ff"),
];

export const INK = {
  text: themed("#1b2330", "#e6eaf0"),
  muted: themed("#5a6575", "#9ca8b8"),
  rule: themed("#dde2e9", "#333c49"),
  paper: themed("#ffffff", "#1a2029"),
};

export const FONT = "Helvetica, Arial, sans-serif";

type Look = Pick<ShownSystem, "look">;

export const systemColor = ({ look }: Look) => SYSTEM_COLORS[look % SYSTEM_COLORS.length]!;

/** Where the colours begin again, lines are dashed. */
export const systemDash = ({ look }: Look) => (look < SYSTEM_COLORS.length ? undefined : "5 3");

/** Circle, square, triangle, diamond, triangle on its tip and cross, each about 10 wide around 0. */
const SHAPES = [
  "M-4.6 0a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0-9.2 0z",
  "M-4.2-4.2h8.4v8.4h-8.4z",
  "M0-5.2l5.2 9.4h-10.4z",
  "M0-5.6l5.6 5.6l-5.6 5.6l-5.6-5.6z",
  "M0 5.2l5.2-9.4h-10.4z",
  "M-1.8-5h3.6v3.2h3.2v3.6h-3.2v3.2h-3.6v-3.2h-3.2v-3.6h3.2z",
];

/** Full and hollow marks tell twelve systems apart in black and white. Each further dozen pairs them with other colours. */
export function systemMark(system: Look) {
  const mark = (system.look + Math.floor(system.look / SYSTEM_COLORS.length)) % (2 * SHAPES.length);
  const stroke = systemColor(system);
  const isHollow = mark >= SHAPES.length;
  return {
    d: SHAPES[mark % SHAPES.length]!,
    fill: isHollow ? INK.paper : stroke,
    stroke,
    "stroke-width": isHollow ? 1.6 : 0,
  };
}
