import type { EChartsOption } from "echarts";
import { CustomChart, ScatterChart } from "echarts/charts";
import { GridComponent, LegendPlainComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { FONT, INKS, type Theme } from "./ink.ts";
import type { Draw, Drawing } from "./parts.ts";

use([CustomChart, ScatterChart, GridComponent, LegendPlainComponent, SVGRenderer]);

const SAVED_WIDTH = 560;

export function themed({ option }: Drawing, theme: Theme): EChartsOption {
  return { animation: false, textStyle: { fontFamily: FONT, color: INKS[theme].text }, ...option };
}

/** Always on white and at one size, whatever the screen: the file is for a paper. */
export function svgOf(draw: Draw): string {
  const drawing = draw("light", SAVED_WIDTH);
  const size = { width: drawing.width ?? SAVED_WIDTH, height: drawing.height };
  const instance = init(null, null, { renderer: "svg", ssr: true, ...size });
  try {
    instance.setOption({ ...themed(drawing, "light"), backgroundColor: INKS.light.paper });
    // Some converters to PDF ignore a baseline, and all know a shift.
    return instance.renderToSVGString().replaceAll('<text dominant-baseline="central"', '<text dy="0.35em"');
  } finally {
    // Its timer would keep Node running.
    instance.dispose();
  }
}
