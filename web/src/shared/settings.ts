import { button } from "./dom";

// Storage throws in some private windows and for some local files. Settings then last for the page.
const fallback = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(`fogbow.${name}`) ?? fallback.get(name);
  } catch {
    return fallback.get(name);
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`fogbow.${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}

/** Follows the system's light or dark until it is pressed. */
export function themeButton(): HTMLButtonElement {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean => (recall("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const apply = (): void => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    element.textContent = isDark() ? "Light" : "Dark";
  };
  const element = button("", () => {
    remember("theme", isDark() ? "light" : "dark");
    apply();
  });
  system.addEventListener("change", apply);
  apply();
  return element;
}
