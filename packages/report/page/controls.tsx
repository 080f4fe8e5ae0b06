/** Menus, boxes and folds whose state is in the address. */
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { type Changes, useAddress } from "./address.tsx";
import { type PlottedMetric, usualOf } from "./view/plotted.ts";

/** `key` names it in the address. */
export type Option<Value> = readonly [key: string, text: string, value: Value];

export function Labelled({ label, control }: { label: string; control: (id: string) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      {control(id)}
    </div>
  );
}

type MenuProps = {
  label: string;
  texts: readonly string[];
  chosen: number;
  isDisabled?: boolean;
  onChoose(place: number): void;
};

/** Hidden if it leaves nothing to choose. */
export function Menu({ label, texts, chosen, isDisabled, onChoose }: MenuProps) {
  const select = (id: string) => (
    <select
      id={id}
      value={chosen}
      disabled={isDisabled}
      onChange={(event) => onChoose(event.currentTarget.selectedIndex)}
    >
      {texts.map((text, place) => (
        <option value={place}>{text}</option>
      ))}
    </select>
  );
  return texts.length > 1 ? <Labelled label={label} control={select} /> : null;
}

type ChoiceSettings<Value> = {
  /** The value where the address names none that is offered. Default: the first. */
  readonly usual?: Value;
  /** What a change puts back as well. */
  readonly resets?: Changes;
  readonly isDisabled?: boolean;
};

/** The value that the address has under `name`, and the menu that changes it. */
export function useChoice<Value>(
  name: string,
  label: string,
  options: readonly Option<Value>[],
  { usual = options[0]?.[2], resets, isDisabled }: ChoiceSettings<Value> = {},
) {
  const { get, go } = useAddress();
  const usualPlace = Math.max(
    0,
    options.findIndex(([, , value]) => value === usual),
  );
  const named = options.findIndex(([key]) => key === get(name));
  const chosen = named < 0 ? usualPlace : named;
  const onChoose = (place: number) => go({ ...resets, [name]: place === usualPlace ? undefined : options[place]![0] });
  const texts = options.map(([, text]) => text);
  return { value: options[chosen]?.[2] as Value, menu: <Menu {...{ label, texts, chosen, isDisabled, onChoose }} /> };
}

export const metricOptions = (metrics: readonly PlottedMetric[]) =>
  metrics.map((metric): Option<PlottedMetric> => [metric.key, metric.title, metric]);

export const useMetric = (name: string, label: string, metrics: readonly PlottedMetric[], usual = usualOf(metrics)) =>
  useChoice(name, label, metricOptions(metrics), { usual });

type FoldProps = { name: string; summary: ComponentChildren; class?: string; content(): ComponentChildren };

/** Its content is made only while it is open. */
export function Fold({ name, summary, content, ...rest }: FoldProps) {
  const { all, go } = useAddress();
  const others = all("open").filter((other) => other !== name);
  const isOpen = all("open").includes(name);
  function toggle(event: Event): void {
    event.preventDefault();
    go({ open: isOpen ? others : [...others, name] }, { replaces: true });
  }
  return (
    <details {...rest} open={isOpen}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button, for the keyboard too. */}
      <summary onClick={toggle}>{summary}</summary>
      {isOpen && content()}
    </details>
  );
}
