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

/** Shapes tell the systems apart in black and white. There are five, so that a pair of shape and colour lasts to 40. */
export const systemSymbol = ({ look }: ShownSystem) =>
  ["circle", "rect", "triangle", "diamond", "emptyCircle"][look % 5]!;
