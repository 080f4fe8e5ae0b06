/** The one mechanism behind every chart in the page: size, theme, redrawing and saving. */
import { init } from "echarts/core";
import { button, type Child, div, el } from "./dom.ts";
import type { Draw } from "./drawings/parts.ts";
import { svgOf, themed } from "./drawings/render.ts";
import { currentTheme } from "./theme.ts";

export type Chart = { readonly element: HTMLElement; redraw(): void; save(): void; dispose(): void };

function saveSvg(name: string, draw: Draw): void {
  const href = URL.createObjectURL(new Blob([svgOf(draw)], { type: "image/svg+xml" }));
  el("a", { href, download: `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chart(name: string, draw: Draw): Chart {
  const canvas = el("div", { role: "img", "aria-label": name });
  const element = el("div", { class: "chart", dir: "ltr" }, canvas);
  const instance = init(canvas, null, { renderer: "svg", width: 1, height: 1 });
  let drawnWidth = 0;
  function redraw(): void {
    drawnWidth = element.clientWidth;
    if (drawnWidth === 0) return;
    const drawing = draw(currentTheme(), drawnWidth);
    instance.clear();
    instance.resize({ width: drawing.width ?? drawnWidth, height: drawing.height });
    instance.setOption(themed(drawing, currentTheme()));
  }
  // Redrawing waits for the next frame: it changes the height, which a ResizeObserver may not do in its callback.
  let frame = 0;
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    if (element.clientWidth !== drawnWidth) frame = requestAnimationFrame(redraw);
  });
  observer.observe(element);
  addEventListener("themechange", redraw);
  function dispose(): void {
    cancelAnimationFrame(frame);
    observer.disconnect();
    removeEventListener("themechange", redraw);
    instance.dispose();
  }
  return { element, redraw, save: () => saveSvg(name, draw), dispose };
}

type Figure = { title: string; controls: readonly Child[]; draw: Draw; caption: () => string };

/** A chart with its menus and its caption, redrawn when a menu changes. */
export function figure({ title, controls, draw, caption }: Figure): HTMLElement {
  const { element, redraw, save } = chart(title, draw);
  const text = el("figcaption", {}, caption());
  const saving = button("Save SVG", save);
  saving.ariaLabel = `Save SVG: ${title}`;
  const head = div("heading", el("h3", {}, title), saving);
  const menus = div("controls", ...controls);
  menus.addEventListener("change", () => {
    text.textContent = caption();
    redraw();
  });
  return el("figure", { class: "card" }, head, menus, element, text);
}
