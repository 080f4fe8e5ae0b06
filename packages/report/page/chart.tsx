/** The one mechanism behind every chart in the page: its width, and saving it. */
import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Figure } from "./drawings/parts.tsx";
import { svgAttributes, svgFile } from "./drawings/svg.tsx";

function serialised(svg: ComponentChildren): string {
  const holder = document.createElement("div");
  render(svg, holder);
  return new XMLSerializer().serializeToString(holder.firstChild!);
}

type Titled = { title: string; figure: Figure };

export function SaveButton({ title, figure }: Titled) {
  function save(): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([svgFile(figure, serialised)], { type: "image/svg+xml" }));
    link.download = `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return (
    <button type="button" aria-label={`Save SVG: ${title}`} onClick={save}>
      Save SVG
    </button>
  );
}

export function Chart({ title, figure }: Titled) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = frame.current!;
    setWidth(element.clientWidth);
    // Redrawing waits for the next frame: it changes the height, which a ResizeObserver may not do in its callback.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setWidth(element.clientWidth)));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const drawing = useMemo(() => (width > 0 ? figure.draw(width) : undefined), [figure, width]);
  const scrolls = (drawing?.width ?? 0) > width;
  return (
    <div ref={frame} class={scrolls ? "chart wide" : "chart"} dir="ltr" tabIndex={scrolls ? 0 : undefined}>
      {drawing && (
        <svg role="img" aria-label={title} {...svgAttributes(drawing, width)}>
          {drawing.content}
        </svg>
      )}
    </div>
  );
}

/** A chart with its menus and its caption. `hint` is for the page alone. */
export const FigureCard = ({
  title,
  figure,
  hint,
  children,
}: Titled & { hint?: string; children: ComponentChildren }) => (
  <figure class="card">
    <div class="heading">
      <h3>{title}</h3>
      <SaveButton title={title} figure={figure} />
    </div>
    <div class="controls">{children}</div>
    <Chart title={title} figure={figure} />
    <figcaption>
      {figure.caption} {hint}
    </figcaption>
  </figure>
);
