import { format, setPlatformAPI } from "echarts/core";

/** DejaVu Sans, which stands in where there is no Helvetica or Arial, is about this much broader. */
const WIDENING = 1.15;

const ASCII = Array.from({ length: 95 }, (_, code) => String.fromCharCode(32 + code));

/** With no browser to measure in, the library goes by Arial's widths. A file needs room for whatever font opens it. */
export function leaveRoomForAnyFont(): void {
  const ems = new Map(ASCII.map((sign) => [sign, format.getTextRect(sign, "100px sans-serif").width / 100]));
  setPlatformAPI({
    measureText(text, font = "") {
      const sizePx = Number(/([\d.]+)px/.exec(font)?.[1] ?? 12);
      return { width: [...text].reduce((sum, sign) => sum + (ems.get(sign) ?? 1), 0) * sizePx * WIDENING };
    },
  });
}
