/** The filters by language, group and system. They act on all that stands below them. */
import { groupedBy } from "@openstbench/core/internal";
import { useMemo } from "preact/hooks";
import type { PageScope } from "../src/page-types.ts";
import { groupOf } from "../src/scopes.ts";
import { oneLine } from "../src/terminal-text.ts";
import { type Changes, useAddress } from "./address.tsx";
import { Fold, Menu } from "./controls.tsx";
import { Name } from "./layout.tsx";
import type { ShownSystem } from "./view/systems.ts";

/** What no longer holds once other samples are shown. */
export const NEW_SAMPLES: Changes = { page: undefined, sample: undefined, in: undefined };

const languageText = (language: string) => oneLine(language) || "no language";

/** A scope as the filters offer it: its words, and the address that chooses it. */
export type ScopeChoice = { readonly scope: PageScope; readonly text: string; readonly changes: Changes };

/** The groups that have scores in `language`, or over all languages. */
function groupChoices(scopes: readonly PageScope[], language: string | undefined): ScopeChoice[] {
  return [...groupedBy(scopes, groupOf)].flatMap(([group, same]) => {
    if (group === undefined) return [];
    const fitting = same.length === 1 && language === undefined ? same : same.filter((it) => it.language === language);
    if (fitting.length > 0 || language !== undefined)
      return fitting.map((scope) => ({ scope, text: oneLine(group), changes: { group } }));
    // Grouped by language too, it has no score over all of them.
    return same.map((scope) => ({
      scope,
      text: `${oneLine(group)}, ${languageText(scope.language!)}`,
      changes: { group, lang: scope.language },
    }));
  });
}

/** One that would also change the language is another choice. */
const choiceOf = (group: unknown, choices: readonly ScopeChoice[]) =>
  choices.find(({ changes }) => changes.group === group && !("lang" in changes));

export function useScope(scopes: readonly PageScope[]) {
  const { get } = useAddress();
  const [lang, groupName] = [get("lang"), get("group")];
  return useMemo(() => {
    const languages = scopes.flatMap((scope): ScopeChoice[] =>
      scope.language === undefined || groupOf(scope) !== undefined
        ? []
        : [{ scope, text: languageText(scope.language), changes: { lang: scope.language } }],
    );
    const language = languages.find(({ scope }) => scope.language === lang);
    const groups = groupChoices(scopes, language?.scope.language);
    const group = choiceOf(groupName, groups);
    return { scope: (group ?? language)?.scope ?? scopes[0]!, languages, language, groups, group };
  }, [scopes, lang, groupName]);
}

export type ScopeFilter = ReturnType<typeof useScope>;

export function ScopeMenus({ filter, scopes }: { filter: ScopeFilter; scopes: readonly PageScope[] }) {
  const { go } = useAddress();
  const { languages, language, groups, group } = filter;
  function chooseLanguage(place: number): void {
    const lang = languages[place - 1]?.scope.language;
    const stays = choiceOf(group?.changes.group, groupChoices(scopes, lang));
    go({ ...NEW_SAMPLES, lang, ...(!stays && { group: undefined }) });
  }
  const menuOf = (choices: readonly ScopeChoice[], chosen: ScopeChoice | undefined) => ({
    texts: ["All", ...choices.map(({ text }) => text)],
    chosen: choices.indexOf(chosen!) + 1,
  });
  return (
    <>
      <Menu label="Language" {...menuOf(languages, language)} onChoose={chooseLanguage} />
      <Menu
        label="Group"
        {...menuOf(groups, group)}
        onChoose={(place) => go({ ...NEW_SAMPLES, group: undefined, ...groups[place - 1]?.changes })}
      />
    </>
  );
}

/** Those that the address names, or else all. */
export function useChosenSystems(everyone: readonly ShownSystem[]): readonly ShownSystem[] {
  const names = useAddress().all("system");
  return useMemo(() => {
    const named = everyone.filter(({ name }) => names.includes(name));
    return named.length > 0 ? named : everyone;
  }, [everyone, JSON.stringify(names)]);
}

export type SystemFilter = { readonly everyone: readonly ShownSystem[]; readonly chosen: readonly ShownSystem[] };

export const chosenText = ({ everyone, chosen }: SystemFilter) =>
  chosen.length < everyone.length ? `${chosen.length} of ${everyone.length} systems` : undefined;

export function SystemBoxes(filter: SystemFilter) {
  const { everyone, chosen } = filter;
  const { go } = useAddress();
  const choose = (some: readonly ShownSystem[]) =>
    go({ page: undefined, system: some.length < everyone.length ? some.map(({ name }) => name) : undefined });
  const boxes = () => (
    <ul>
      {everyone.map((system) => (
        <li>
          <label>
            <input
              type="checkbox"
              checked={chosen.includes(system)}
              disabled={chosen.length === 1 && chosen.includes(system)}
              onChange={() => choose(everyone.filter((it) => chosen.includes(it) !== (it === system)))}
            />
            <Name system={system} />
          </label>
          <button type="button" class="plain" aria-label={`Only ${system.label}`} onClick={() => choose([system])}>
            Only
          </button>
        </li>
      ))}
      <li>
        <button type="button" onClick={() => choose(everyone)}>
          All systems
        </button>
      </li>
    </ul>
  );
  const summary = `Systems: ${chosen.length < everyone.length ? `${chosen.length} of` : "all"} ${everyone.length}`;
  return everyone.length > 1 ? <Fold name="systems" class="boxes" summary={summary} content={boxes} /> : null;
}
