/** All that a reader chooses is kept after the `#` of the address, so a link shows what its sender saw. */
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";

/** By name: a new value, several, or `undefined` for the usual one. */
export type Changes = Readonly<Record<string, string | readonly string[] | undefined>>;

export type Address = {
  get(name: string): string | undefined;
  all(name: string): string[];
  hashWith(changes: Changes): string;
  /** With `replaces`, as for typing, the step is not one that Back returns to. */
  go(changes: Changes, how?: { readonly replaces?: boolean }): void;
};

/** A plus stays a plus, as in a typed `#sort=chrf++`. */
const paramsOf = (hash: string) => new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));

function changed(hash: string, changes: Changes): string {
  const params = paramsOf(hash);
  for (const [name, values] of Object.entries(changes)) {
    params.delete(name);
    for (const value of [values ?? []].flat()) params.append(name, value);
  }
  return `#${params.toString().replaceAll("+", "%20")}`;
}

/** Brings the first of these that the page has into view, and moves the keyboard there. */
export function reveal(...ids: string[]): void {
  // By the next frame the charts above it have their heights.
  requestAnimationFrame(() => {
    const element = ids.map((id) => document.getElementById(id)).find(Boolean);
    element?.scrollIntoView();
    element?.focus({ preventScroll: true });
  });
}

export const cardId = (sampleId: string) => `card-${encodeURIComponent(sampleId)}`;

const CHOICES_OF_SAMPLES = ["sample", "q", "by", "of", "gap", "order", "page"];

/** Where an address leads: to the section that it names, or to the samples that it chooses. */
function targetOf(url: string) {
  const params = paramsOf(new URL(url).hash);
  const section = params.get("at") ?? (CHOICES_OF_SAMPLES.some((name) => params.has(name)) ? "samples" : null);
  return { section, sample: params.get("sample") };
}

/** Only links, and Back, lead elsewhere in the page. A menu leaves its reader where they are. */
function goWhereLed(earlierUrl?: string): void {
  const { section, sample } = targetOf(location.href);
  const earlier = earlierUrl === undefined ? { section: null, sample: null } : targetOf(earlierUrl);
  const isBackInList = earlier.sample !== null && sample === null && (section ?? "samples") === "samples";
  if (isBackInList) reveal(cardId(earlier.sample!), "samples");
  else if (section !== null && (section !== earlier.section || sample !== earlier.sample)) reveal(section);
}

const AddressContext = createContext<Address | undefined>(undefined);

export const useAddress = () => useContext(AddressContext)!;

export function AddressProvider({ children }: { children: ComponentChildren }) {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    goWhereLed();
    addEventListener("hashchange", ({ oldURL }) => {
      setHash(location.hash);
      goWhereLed(oldURL);
    });
  }, []);
  const address = useMemo((): Address => {
    const params = paramsOf(hash);
    return {
      get: (name) => params.get(name) ?? undefined,
      all: (name) => params.getAll(name),
      hashWith: (changes) => changed(hash, changes),
      go(changes, { replaces = false } = {}) {
        // The reader may long have left the section that a link once led to.
        const next = changed(location.hash, { at: undefined, ...changes });
        if (next === (location.hash || "#")) return;
        history[replaces ? "replaceState" : "pushState"](null, "", next);
        setHash(next);
      },
    };
  }, [hash]);
  return <AddressContext.Provider value={address}>{children}</AddressContext.Provider>;
}

type LinkProps = { to: Changes; class?: string; label?: string; children: ComponentChildren };

/** A link to another state of the page. `at` names the section to show. */
export function Link({ to, label, ...rest }: LinkProps) {
  const { hashWith } = useAddress();
  // The address may stay the same, and the reader has since scrolled away.
  const onClick = () => typeof to.at === "string" && reveal(to.at);
  return <a {...rest} href={hashWith(to)} aria-label={label} onClick={onClick} />;
}
