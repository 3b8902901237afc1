import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

const TYPING_PAUSE_MS = 250;

export type Values = Record<string, string>;

export function submitted(handle: (values: Values) => void) {
  return (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    handle(Object.fromEntries([...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)])));
  };
}

export function Field({ label, ...input }: { label: string } & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <label class="field">
      <span>{label}</span>
      <input required {...input} />
    </label>
  );
}

interface SelectProps {
  label: string;
  /** Value → what is shown. */
  options: Values;
  name?: string;
  value?: string;
  onPick?(value: string): void;
}

export function Select({ label, options, onPick, ...select }: SelectProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select {...select} onChange={(event) => onPick?.(event.currentTarget.value)}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface SwitchProps {
  on: boolean;
  onFlip(): void;
  "aria-describedby"?: string;
  children: ComponentChildren;
}

export function Switch({ on, onFlip, children, ...aria }: SwitchProps) {
  return (
    <button type="button" class="switch" role="switch" aria-checked={on} onClick={onFlip} {...aria}>
      <span class="track" />
      {children}
    </button>
  );
}

export function Search({ label, onSearch }: { label: string; onSearch(text: string): void }) {
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => onSearch(text.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </div>
  );
}
