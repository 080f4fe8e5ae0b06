import { counted, firstFew } from "@openstbench/core/internal";
import type { ComponentChildren } from "preact";
import { systemMark } from "./drawings/ink.ts";
import type { ShownSystem } from "./view/systems.ts";

type Parent = { children?: ComponentChildren };

/** `filter` says what the filters have left, since they may be far above. */
export const Section = ({ id, title, filter, children }: Parent & { id: string; title: string; filter?: string }) => (
  <section id={id} aria-labelledby={`${id}-title`} tabIndex={-1}>
    <div class="heading">
      <h2 id={`${id}-title`}>{title}</h2>
      {filter && <bdi class="filtered">{filter}</bdi>}
    </div>
    {children}
  </section>
);

export const Card = ({ title, children }: Parent & { title?: string }) => (
  <div class="card">
    {title && <h3>{title}</h3>}
    {children}
  </div>
);

/** Wide content scrolls by itself, by keyboard too, and leaves the page at the screen's width. */
export const Scroller = ({ label, children }: Parent & { label: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the keyboard.
  // biome-ignore lint/a11y/useSemanticElements: it groups no form fields.
  <div class="scroller" role="group" aria-label={label} tabIndex={0}>
    {children}
  </div>
);

export const Mark = ({ system }: { system: ShownSystem }) => (
  <svg class="mark" viewBox="-6.5 -6.5 13 13" aria-hidden="true">
    <path {...systemMark(system)} />
  </svg>
);

/** A name with the mark that it has in the charts. */
export const Name = ({ system, isShort }: { system: ShownSystem; isShort?: boolean }) => (
  <span class="name" title={isShort ? system.label : undefined}>
    <Mark system={system} />
    <bdi>{isShort ? system.short : system.label}</bdi>
  </span>
);

/** A lone last one is named, since "and 1 more" takes as much room. */
export const listing = (texts: readonly string[], most: number) =>
  firstFew(texts, texts.length === most + 1 ? texts.length : most);

/** Those of `all` that `some` holds, in few words. */
export const systemsText = (some: readonly string[], all: readonly unknown[]) =>
  some.length === all.length && all.length > 2 ? `all ${counted(all.length, "system")}` : some.join(", ");
