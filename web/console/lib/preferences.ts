// What each browser remembers. One that refuses storage has the defaults.
import { withStorage } from "./storage.ts";

type Name = "language" | "theme" | "notify" | "shortcuts";

export function preference(name: Name): string | null {
  return withStorage((storage) => storage.getItem(`guichet.console.${name}`)) ?? null;
}

export function setPreference(name: Name, value: string): void {
  withStorage((storage) => storage.setItem(`guichet.console.${name}`, value));
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = preference("theme") ?? "system";
}

/** Phones have the permission but not the constructor, which is for desktops. */
export const canNotify = "Notification" in window && matchMedia("(hover: hover)").matches;

export function isNotifying(): boolean {
  return canNotify && preference("notify") === "on" && Notification.permission === "granted";
}

export function notify(body: string): void {
  if (!isNotifying() || document.hasFocus()) return;
  new Notification("Guichet", { body, tag: "guichet" }).addEventListener("click", () => focus());
}
