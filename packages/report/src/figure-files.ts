/** How the files of figures are named and marked, so that an old one of ours can be told from a user's own. */
import { ASPECT_NAMES } from "./suite/aspects.ts";

export const FIGURE_MARK = "<!-- Drawn by OpenSTBench -->";

const STEMS = ["radar", "quality-latency", ...ASPECT_NAMES] as const;

export type FigureStem = (typeof STEMS)[number];

/** `place` counts the figures of one kind from 0. Names never hold a user's text. */
export const figureName = (stem: FigureStem, place: number) => `${stem}${place === 0 ? "" : `-${place + 1}`}.svg`;

export const isFigureName = (name: string) => new RegExp(`^(${STEMS.join("|")})(-\\d+)?\\.svg$`).test(name);

export const isDrawnFigure = (svg: string) => svg.includes(FIGURE_MARK);
