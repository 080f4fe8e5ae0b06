import type { Theme } from "./drawings/ink.ts";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let chosen: Theme | undefined;

export const currentTheme = (): Theme => chosen ?? (prefersDark.matches ? "dark" : "light");

const announce = () => dispatchEvent(new Event("themechange"));
prefersDark.addEventListener("change", announce);

export function toggleTheme(): void {
  chosen = currentTheme() === "dark" ? "light" : "dark";
  document.documentElement.style.colorScheme = chosen;
  announce();
}
