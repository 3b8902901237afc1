// Moving through the list of conversations with the keyboard.
import { useEffect, useRef } from "preact/hooks";
import { useShortcuts } from "./shortcuts.tsx";

export function useListKeys() {
  const list = useRef<HTMLElement>(null);
  const links = () => [...(list.current?.querySelectorAll<HTMLElement>(".entry") ?? [])];
  const placeOfCurrent = () => links().findIndex((link) => link.matches("[aria-current]"));

  // A conversation that is resolved or snoozed leaves the list, and the next is then the one that took its place.
  const lastPlace = useRef(0);
  useEffect(() => {
    if (placeOfCurrent() >= 0) lastPlace.current = placeOfCurrent();
  });

  function open(step: 1 | -1) {
    const [all, place] = [links(), placeOfCurrent()];
    const besideGap = Math.min(step === 1 ? lastPlace.current : Math.max(lastPlace.current - 1, 0), all.length - 1);
    const isReading = list.current?.closest("[data-reading]") !== null;
    const link = all[place >= 0 ? place + step : isReading ? besideGap : 0];
    link?.scrollIntoView({ block: "nearest" });
    link?.click();
  }
  useShortcuts({
    next: () => open(1),
    previous: () => open(-1),
    search: () => list.current?.querySelector<HTMLElement>("[type=search]")?.focus(),
  });

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    // In a dialog, the arrows move the caret.
    const isInDialog = event.target instanceof Element && event.target.closest("dialog") !== null;
    if (step === 0 || isInDialog) return;
    event.preventDefault();
    const all = links();
    all[all.findIndex((link) => link.matches(":focus")) + step]?.focus();
  }
  return { ref: list, onKeyDown };
}
