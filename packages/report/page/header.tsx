import { counted } from "@openstbench/core/internal";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { AudioTally } from "../src/page-types.ts";
import { useAddress } from "./address.tsx";

function ThemeButton() {
  const { get, go } = useAddress();
  const chosen = ["light", "dark"].find((theme) => theme === get("theme"));
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? "";
  }, [chosen]);
  function toggle(): void {
    const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    go({ theme: isDark ? "light" : "dark" }, { replaces: true });
  }
  return (
    <button type="button" onClick={toggle}>
      Light or dark
    </button>
  );
}

type HeaderProps = { summary: string; audio: Pick<AudioTally, "clips" | "linked">; children: ComponentChildren };

/** `children` are the links to the sections. */
export const Header = ({ summary, audio: { clips, linked }, children }: HeaderProps) => (
  <header>
    <div>
      <h1>OpenSTBench report</h1>
      <p class="muted">{summary}</p>
    </div>
    <nav aria-label="Sections">
      {children}
      <ThemeButton />
    </nav>
    {linked > 0 && (
      <p class="notice">
        {linked} of {counted(clips, "clip")} did not fit in this page and {linked > 1 ? "are" : "is"} only linked. A
        linked clip plays where the page was made, and not from a mailed copy.
      </p>
    )}
  </header>
);
