export type Child = Node | string | false | null | undefined;

type Attributes = Readonly<Record<string, string | boolean | undefined>>;

export const present = (children: readonly Child[]) =>
  children.filter((child): child is Node | string => typeof child === "string" || child instanceof Node);

/** The only way in which the page makes elements. Strings become text nodes, so nothing is ever parsed as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const div = (className: string, ...children: Child[]) => el("div", { class: className }, ...children);

export const muted = (...children: Child[]) => el("p", { class: "muted" }, ...children);

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = el("button", { type: "button" }, label);
  element.addEventListener("click", onClick);
  return element;
}

let controlsMade = 0;

export function labelled(label: string, control: HTMLElement): HTMLElement {
  control.id = `control-${++controlsMade}`;
  return div("control", el("label", { for: control.id }, label), control);
}

/** A labelled menu, hidden if it leaves nothing to choose. Its `change` event bubbles. */
export function choice<Value>(label: string, options: readonly (readonly [string, Value])[]) {
  const select = el("select", {}, ...options.map(([text]) => el("option", {}, text)));
  const element = labelled(label, select);
  element.hidden = options.length < 2;
  return {
    element,
    select,
    get value(): Value {
      return options[select.selectedIndex]![1];
    },
  };
}

export const section = (id: string, title: string, ...children: Child[]) =>
  el("section", { id, "aria-labelledby": `${id}-title` }, el("h2", { id: `${id}-title` }, title), ...children);

/** A fold whose content is made when it is first opened. */
export function fold(summary: string, content: () => Child[]): HTMLElement {
  const element = el("details", {}, el("summary", {}, summary));
  element.addEventListener("toggle", () => element.append(...present(content())), { once: true });
  return element;
}

/** Wide content scrolls by itself, by keyboard too, and leaves the page at the screen's width. */
export const scroller = (label: string, content: HTMLElement) =>
  el("div", { class: "scroller", role: "group", "aria-label": label, tabindex: "0" }, content);

/** A block of the page's data, if it has one of this id. */
export function dataIn<Data>(id: string): Data | undefined {
  const block = document.getElementById(id);
  return block ? (JSON.parse(block.textContent) as Data) : undefined;
}
