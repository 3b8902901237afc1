import { useLayoutEffect, useState } from "preact/hooks";
import { preference, setPreference } from "../../lib/preferences.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Switch } from "../../parts/form.tsx";
import { t } from "../../words/index.ts";

/** Resolving tells the customer, so it takes Shift: words that are typed beside the reply box must not do it. */
const KEYS = {
  next: "j",
  previous: "k",
  reply: "r",
  note: "n",
  assignToMe: "m",
  assign: "a",
  urgent: "u",
  snooze: "s",
  tag: "t",
  resolve: "E",
  search: "/",
  help: "?",
} as const;

type Shortcut = keyof typeof KEYS;
const SHORTCUTS = Object.keys(KEYS) as Shortcut[];

const areOn = () => preference("shortcuts") !== "off";

/** Each part of the inbox gives the shortcuts for its own buttons, for as long as it is drawn. */
export function useShortcuts(handlers: Partial<Record<Shortcut, (() => unknown) | false>>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const shortcut = shortcutOf(event);
      const handler = shortcut && handlers[shortcut];
      if (!handler) return;
      event.preventDefault();
      handler();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isTyping || isChord || document.querySelector("dialog[open]") || !areOn()) return undefined;
  // Shift decides the case, so that Caps Lock changes nothing.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const shortcut = SHORTCUTS.find((it) => KEYS[it] === key);
  const mayRepeat = shortcut === "next" || shortcut === "previous";
  return event.repeat && !mayRepeat ? undefined : shortcut;
}

/** The button stays when shortcuts are off, since it is the way to turn them on again. */
export function ShortcutList() {
  const [isOpen, setOpen] = useState(false);
  const [isOn, setOn] = useState(areOn);
  const words = t.teamwork.shortcuts;
  useShortcuts({ help: () => setOpen(true) });

  function flip() {
    setPreference("shortcuts", isOn ? "off" : "on");
    setOn(!isOn);
  }

  return (
    <>
      <button
        type="button"
        class="button quiet for-keyboards"
        aria-label={words.title}
        title={words.title}
        onClick={() => setOpen(true)}
      >
        <kbd>?</kbd>
      </button>
      {isOpen && (
        <Dialog title={words.title} verb={t.common.close} onClose={() => setOpen(false)}>
          <Switch on={isOn} onFlip={flip}>
            {words.enabled}
          </Switch>
          <ul class="shortcuts">
            {SHORTCUTS.map((it) => (
              <li key={it}>
                {words[it]}
                <kbd>{/[A-Z]/.test(KEYS[it]) ? `${words.shift} + ${KEYS[it]}` : KEYS[it].toUpperCase()}</kbd>
              </li>
            ))}
          </ul>
          <small>{words.whileTyping}</small>
        </Dialog>
      )}
    </>
  );
}
