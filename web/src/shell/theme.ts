import { kept } from "../state/kept";

export type Theme = "light" | "dark";

const stored = kept<Theme>("localStorage", "theme");
const systemTheme = (): Theme => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export const storedTheme = stored.get;

export function applyTheme(theme: Theme | undefined) {
  document.documentElement.dataset.theme = theme ?? "";
}

/** Going back to the system's theme means following the system again. */
export function switchTheme() {
  const other = (document.documentElement.dataset.theme || systemTheme()) === "dark" ? "light" : "dark";
  const chosen = other === systemTheme() ? undefined : other;
  stored.set(chosen);
  applyTheme(chosen);
}
