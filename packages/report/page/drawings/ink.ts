import { oneLine } from "../../src/terminal-text.ts";

export type Theme = "light" | "dark";

/** After Okabe and Ito's palette, which people with any kind of colour vision can tell apart. */
const SYSTEM_COLORS = {
  light: ["#0072b2", "#d55e00", "#009e73", "#b8589a", "#c98a00", "#3ea3dc", "#6f56b8", "#4d5560"],
  dark: ["#56b4e9", "#f58b47", "#35c79b", "#e595c4", "#ecc94b", "#a5dcf7", "#ad9af0", "#b8c0cc"],
};

export const INKS = {
  light: { text: "#1b2330", muted: "#5a6575", rule: "#dde2e9", paper: "#ffffff" },
  dark: { text: "#e6eaf0", muted: "#9ca8b8", rule: "#333c49", paper: "#1a2029" },
};

export const FONT = "Helvetica, Arial, sans-serif";

/** `look` is the system's place among all of a report's, so that it looks the same in every set. */
export type ShownSystem = { readonly name: string; readonly label: string; readonly look: number };

export const shownSystems = (names: readonly string[], all = names): ShownSystem[] =>
  names.map((name) => ({ name, label: oneLine(name), look: all.indexOf(name) }));

export const systemColor = ({ look }: ShownSystem, theme: Theme) => SYSTEM_COLORS[theme].at(look % 8)!;

/** Where the colours begin again, lines are dashed. */
export const systemDash = ({ look }: ShownSystem) => (look < 8 ? undefined : [5, 3]);

const SYMBOLS = ["circle", "rect", "triangle", "diamond"];

/** Four full marks and three hollow ones, so that a pair of mark and colour lasts to 56 systems. */
const MARK_COUNT = 7;

/** Marks tell the systems apart in black and white. */
export function systemMark(system: ShownSystem, theme: Theme) {
  const [mark, color] = [system.look % MARK_COUNT, systemColor(system, theme)];
  const paint = mark < SYMBOLS.length ? { color } : { color: INKS[theme].paper, borderColor: color, borderWidth: 2 };
  return { symbol: SYMBOLS[mark % SYMBOLS.length]!, itemStyle: { ...paint, opacity: 1 } };
}
